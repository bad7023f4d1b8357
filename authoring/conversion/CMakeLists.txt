limber_module(DEPENDS authoring/bake authoring/formats)
