# Every target that builds the window uses the same flags, so Fyne's C code is compiled once.

TOOLS := $(HOME)/.cache/namesake
# The Go that .ci/setup fetches comes first. Recipes say "env go" because make itself searches the old PATH.
export PATH := $(TOOLS)/go/bin:$(PATH)

LINTER := $(TOOLS)/bin/golangci-lint
LINTER_VERSION := v2.15.0
FYNE := $(TOOLS)/bin/fyne
FYNE_VERSION := v1.7.4
PACKAGES ?= headless linux windows
RECORDS ?= 1000000
PREFIX ?= $(HOME)/.local

NODES ?= 1
# A fading cursor redraws the whole window, and an answer would wait behind it.
TAGS := -tags no_animations
LINT_TAGS := no_animations,drills

.PHONY: cluster cluster-stop drills run build compile headless bench bench-commands rules test test-long race faults lint screenshots install uninstall package clean build-tools test-tools

run: build
	./namesake

build: build-tools
	env go build $(TAGS) -o namesake .

compile: build-tools
	env go build $(TAGS) ./...

# The linter's run of go vet makes go test's needless.
test: test-tools
	env go test $(TAGS) -vet=off -short -skip '^TestScreenshots' -timeout 20m ./...

# Also runs the slower tests on a cluster and the tours behind the manual's pictures, and tries every screen at each size.
test-long: test-tools
	env go test $(TAGS) -vet=off -timeout 40m ./...

# The packages whose state is shared between goroutines, under the race detector.
SHARING := ./app ./app/serve/connect ./app/insights ./app/people/links ./app/onfile/watchlists ./app/files/load \
	./app/onfile ./app/casework/moved ./app/people ./app/people/alerts ./app/people/screening ./app/serve/webhooks \
	./app/onfile/watchlists/refresh ./app/files/download \
	./app/check ./app/casework/queue ./app/serve/remote ./app/serve/service ./app/train/tune ./store/... ./ui/session

race: test-tools
	env go test -race $(SHARING)

# Kills, pauses and delays real nodes, which takes minutes.
drills: test-tools
	@.ci/setup drills
	env go test ./app/testing/drills -count=1 -timeout 40m -tags drills -v

# Kills the built program at random moments, which takes minutes.
faults: test-tools headless
	env go test ./app/testing/faults -count=1 -timeout 30m -kills 100 -program $(CURDIR)/dist/namesake -v

cluster:
	@.ci/setup cluster
	@.ci/cluster start $(NODES)

cluster-stop:
	@.ci/cluster stop

lint: build-tools $(LINTER)
	env go vet -tags $(LINT_TAGS) ./...
	$(LINTER) run --build-tags $(LINT_TAGS) ./...

bench: headless
	env go run ./app/testing/bench -records $(RECORDS) dist/namesake

bench-commands: headless
	env go run ./app/testing/bench -commands -records $(RECORDS) dist/namesake

# Fits the built-in evidence rules to the demo population. The same sources always give the same numbers.
rules: headless
	work=$$(mktemp -d) && trap 'rm -rf "$$work"' EXIT && export NAMESAKE_STORE=$$work/store NAMESAKE_KEY_FILE=$$work/key && \
	dist/namesake demo $$work --records 400000 --applicants 40000 --seed 5 && dist/namesake load $$work/records.csv && \
	dist/namesake rules train --rules assets/rules/untrained.toml --file $$work/applicants.csv --truth $$work/truth.csv \
		--name evidence --out assets/rules/evidence.toml

headless: build-tools
	env CGO_ENABLED=0 go build -tags headless -o dist/namesake .

screenshots: test-tools
	env go test $(TAGS) ./ui -count=1 -run Screenshots -screenshots $(CURDIR)/docs/images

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
	@.ci/setup build test signon cluster
	@.ci/cluster fetch

$(LINTER): | build-tools
	GOBIN=$(TOOLS)/bin go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(LINTER_VERSION)

$(FYNE): | build-tools
	GOBIN=$(TOOLS)/bin go install fyne.io/tools/cmd/fyne@$(FYNE_VERSION)
