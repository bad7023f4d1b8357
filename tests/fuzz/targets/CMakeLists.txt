set(depends
  authoring/formats
  authoring/formats/hands
  authoring/formats/recordings
  authoring/formats/steering
  authoring/samples
  devices/osc
  tests/support
  tests/support/osc
)
limber_module(DEPENDS ${depends} PRIVATE limber_xxhash)
