# Every target builds with the same flags and tags, so Fyne's C code is compiled once.

TOOLS := $(HOME)/.cache/namesake
# The Go that .ci/setup fetches comes first. Recipes say "env go" because make itself searches the old PATH.
export PATH := $(TOOLS)/go/bin:$(PATH)

LINTER := $(TOOLS)/bin/golangci-lint
LINTER_VERSION := v2.15.0
FYNE := $(TOOLS)/bin/fyne
FYNE_VERSION := v1.7.4
PACKAGES ?= headless linux windows
PREFIX ?= $(HOME)/.local

.PHONY: run build test lint screenshots install uninstall package clean build-tools test-tools

run: build
	./namesake

build: build-tools
	env go build -o namesake .

test: test-tools
	env go test ./...

lint: build-tools $(LINTER)
	env go vet ./...
	$(LINTER) run ./...

screenshots: test-tools
	env go test ./ui -count=1 -run Screenshots -screenshots $(CURDIR)/docs/images

install: build
	install -D namesake $(PREFIX)/bin/namesake
	install -D -m 644 assets/icon.svg $(PREFIX)/share/icons/hicolor/scalable/apps/namesake.svg
	install -d $(PREFIX)/share/applications
	sed 's|^Exec=.*|Exec="$(PREFIX)/bin/namesake"|' assets/namesake.desktop >$(PREFIX)/share/applications/namesake.desktop

uninstall:
	rm -f $(PREFIX)/bin/namesake $(PREFIX)/share/applications/namesake.desktop \
		$(PREFIX)/share/icons/hicolor/scalable/apps/namesake.svg

package: $(FYNE)
	@.ci/setup build package
	.ci/package $(FYNE) $(PACKAGES)

clean:
	rm -rf namesake dist

build-tools:
	@.ci/setup build

test-tools:
	@.ci/setup build test

$(LINTER): | build-tools
	GOBIN=$(TOOLS)/bin go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(LINTER_VERSION)

$(FYNE): | build-tools
	GOBIN=$(TOOLS)/bin go install fyne.io/tools/cmd/fyne@$(FYNE_VERSION)
