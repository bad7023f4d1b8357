# LIMBER_DATA=FOLDER adds the real-data tests and benchmark inputs.
export LIMBER_DATA := $(if $(LIMBER_DATA),$(abspath $(LIMBER_DATA)))
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
BUILD = cmake --build --preset release --parallel $(JOBS)
PREFIX ?= /usr/local

.PHONY: all demo test bench fuzz install package test-package format clean

all: build/build.ninja
	$(BUILD) --target limber

demo: all
	build/limber demo

test: build/build.ninja
	scripts/install-packages build test
ifdef SUITE
	$(BUILD) --target $(SUITE)_tests
	build/tests/$(SUITE)_tests --gtest_filter='$(or $(FILTER),*)'
else
	$(BUILD)
	ctest --preset release --parallel $(JOBS)
endif

bench: build/build.ninja
	scripts/install-packages build bench
	cmake --preset release -DLIMBER_BENCH=ON
	$(BUILD) --target limber_bench
	build/limber_bench

fuzz: TARGETS = bvh collada fbx gltf motion recording csv osc
fuzz: SECONDS = 600
fuzz:
	scripts/install-packages build test sanitize
	cmake --preset sanitize
	cmake --build --preset sanitize --parallel $(JOBS) \
	  --target limber_fuzz collada_tests fbx_tests gltf_tests recordings_tests percussion_tests
	scripts/fuzz $(SECONDS) $(TARGETS)

install: build/build.ninja
	$(BUILD) --target limber_installed
	cmake --install build --strip --prefix "$(PREFIX)"

package: build/build.ninja
	scripts/install-packages build package
	$(BUILD) --target limber_installed
	for preset in windows arm64; do \
	  cmake --preset $$preset && \
	  cmake --build --preset $$preset --parallel $(JOBS) --target limber_installed || exit; \
	done
	scripts/package

test-package: package
	scripts/install-packages test cross
	cmake --build --preset windows --parallel $(JOBS) --target Kinect20
	python3 -m unittest discover --start-directory tests/packages --verbose

format:
	git ls-files -z '*.cpp' '*.h' | xargs -0 clang-format -i

clean:
	rm -rf build

build/build.ninja: scripts/packages.txt
	scripts/install-packages build
	cmake --preset release
