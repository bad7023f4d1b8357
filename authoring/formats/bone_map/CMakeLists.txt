limber_module(DEPENDS authoring/assets authoring/formats/toml)
