limber_module(DEPENDS authoring/formats/text runtime/track PRIVATE limber_json limber_xxhash)
