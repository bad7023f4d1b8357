limber_module(DEPENDS authoring/assets authoring/jobs authoring/percussion runtime/track)
