# Needs rustup, Node, make and a C compiler; installs the rest on first use.

PORT ?= 8080
# `make serve PROFILE=quick` rebuilds faster and runs slower.
PROFILE ?= web
# `make dist COMPILER=no` leaves clang out of the site.
export COMPILER

# Tools live outside the checkout, so that every clone shares them.
TOOLS ?= $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/clonescope
export PATH := $(TOOLS)/bin:$(PATH)

BINDGEN_VERSION := $(shell sed -n 's/^wasm-bindgen = "=\(.*\)"/\1/p' web/Cargo.toml)
INSTALL := CARGO_PROFILE_DEV_DEBUG=0 cargo install --locked --debug --root "$(TOOLS)"
NODE_MODULES := node_modules/.package-lock.json
JOBS := $(shell expr $$(getconf _NPROCESSORS_ONLN) + 1)
WASM := wasm32-unknown-unknown
# Panic messages would otherwise publish the builder's home folder.
WASM_FLAGS := ["-Ctarget-feature=+simd128","--remap-path-prefix=$(or $(CARGO_HOME),$(HOME)/.cargo)="]

.PHONY: serve dist package bench growth test lint test-rust test-browser test-package programs bindgen browser firefox

serve: dist
	npx sirv dist --dev --host localhost --port $(PORT)

# The compiler leaves a core idle for much of its time, so the tools are installed meanwhile.
dist:
	@echo "[1/2] Compiling the app and its workers, and installing any missing tools. The first time takes some minutes."
	@$(MAKE) --no-print-directory --jobs=$(JOBS) programs bindgen $(NODE_MODULES)
	@echo "[2/2] Putting the site together in dist/."
	node web/build.mjs $(PROFILE)
	node web/licences.mjs > dist/licences.txt
	tar -czf clonescope-site.tar.gz -C dist .

package: dist
	node web/package/build.mjs $(PROFILE)

test: lint test-rust test-package test-browser

lint: $(NODE_MODULES)
	cargo fmt --all --check
	cargo clippy --locked --workspace --all-targets -- -D warnings
	cd core/fuzz && cargo fmt --check
	cd core/fuzz && cargo clippy --no-default-features --target-dir ../../target -- -D warnings
	npx prettier --check web static/styles tests/browser tests/package tests/bench/*.mjs index.html
	npx oxlint --deny-warnings
	npx tsc -p web
	npx tsc -p web/offline
	npx tsc -p web/compiler
	npx tsc -p web/package
	npx tsc -p tests/browser

test-rust:
	cargo test --locked --workspace

test-package: package
	node --test tests/package/*.test.mjs

test-browser: dist browser firefox
	npx playwright test -c tests/browser

# `make bench FILES="a.ll b.ll"` times those modules, in place of our own.
bench: package browser
	cargo build --locked --release
	node tests/bench/bench.mjs $(FILES)

growth: dist browser
	cargo build --locked --release
	node tests/bench/growth.mjs

programs:
	@rustup target list --installed | grep -qx $(WASM) || rustup target add $(WASM)
	+cargo build --locked --package=clonescope-web --target=$(WASM) --profile=$(PROFILE) \
	  --config='target.$(WASM).rustflags=$(WASM_FLAGS)'

bindgen:
	+@wasm-bindgen --version 2>/dev/null | grep -qx 'wasm-bindgen $(BINDGEN_VERSION)' \
	  || $(INSTALL) --bin wasm-bindgen wasm-bindgen-cli@$(BINDGEN_VERSION)

# The tests take $CHROMIUM, or else `chromium` on PATH, or else Playwright's own.
browser: $(NODE_MODULES)
	@[ -n "$$CHROMIUM" ] || command -v chromium >/dev/null \
	  || { [ "$$(id -u)" = 0 ] && apt-get update -qq && apt-get install -y -qq chromium; } \
	  || npx playwright install chromium

# Likewise $FIREFOX, or else `firefox` or `firefox-esr` on PATH, or else one that Puppeteer fetches.
firefox: $(NODE_MODULES)
	@[ -n "$$FIREFOX" ] || command -v firefox >/dev/null || command -v firefox-esr >/dev/null \
	  || { [ "$$(id -u)" = 0 ] && apt-get update -qq && apt-get install -y -qq firefox-esr; } \
	  || { mkdir -p "$(TOOLS)/bin" \
	    && ln -s "$$(npx browsers install firefox@stable --path "$(TOOLS)" --format '{{path}}')" "$(TOOLS)/bin/firefox"; }

$(NODE_MODULES): package-lock.json
	npm ci
