PYTHON ?= python3
BIN := .venv/bin

# Debian's names for what Qt, the network block and building llama.cpp need.
SYSTEM_PACKAGES := g++ libseccomp2 libegl1 libgl1 libglib2.0-0 libdbus-1-3 libfontconfig1 fonts-dejavu-core \
	libxkbcommon-x11-0 libxcb-cursor0 libxcb-icccm4 libxcb-image0 libxcb-keysyms1 libxcb-render-util0 \
	libxcb-shape0 libxcb-xinerama0

# A build for this very processor can crash on the next one; AVX2 runs on nearly all.
ifneq ($(shell grep -sw -m1 avx2 /proc/cpuinfo),)
CPU_FLAGS := -DGGML_NATIVE=OFF -DGGML_AVX2=ON -DGGML_FMA=ON -DGGML_F16C=ON
endif
export CMAKE_ARGS ?= -DLLAVA_BUILD=OFF $(CPU_FLAGS)
export CMAKE_BUILD_PARALLEL_LEVEL ?= $(shell getconf _NPROCESSORS_ONLN)

.PHONY: demo test system

demo: .venv/installed | system
	$(BIN)/stillroom models fetch
	@if [ -n "$$DISPLAY$$WAYLAND_DISPLAY" ] || [ "$$(uname)" = Darwin ]; then $(BIN)/stillroom --sample; \
	else $(BIN)/stillroom note resources/samples/worry.txt; fi

test: .venv/installed | system
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/stillroom models fetch reader risk risk-second checker writer chat-tiny
	$(BIN)/pytest -q

.venv/installed: pyproject.toml | system
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --editable '.[build,test]'
	touch $@

system:
	@if command -v apt-get >/dev/null && apt-get install --simulate --no-upgrade $(SYSTEM_PACKAGES) 2>&1 | grep -qE '^(Inst|E:)'; then \
		as_root=$$([ "$$(id -u)" = 0 ] || echo sudo); \
		$$as_root apt-get update -qq && \
		$$as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-upgrade $(SYSTEM_PACKAGES); \
	fi
