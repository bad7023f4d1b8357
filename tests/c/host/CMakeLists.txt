limber_module(DEPENDS authoring/bake authoring/samples bindings/border)
