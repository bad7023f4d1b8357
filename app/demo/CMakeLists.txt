limber_module(DEPENDS app/scenes authoring/learn)
