package script

import (
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"namesake/matching/answer"
)

// flagCodes reads the codes from the source of the packages that raise flags, so that no list can fall behind.
func flagCodes(t *testing.T) (codes []string) {
	t.Helper()
	declared := regexp.MustCompile(`(?m)^(?:\t|const )[A-Z]\w* += "([a-z_]+)"`)
	for _, folder := range []string{"../risk", "../fraud"} {
		files, _ := filepath.Glob(filepath.Join(folder, "*.go"))
		for _, file := range files {
			source, err := os.ReadFile(file)
			if err != nil {
				t.Fatal(err)
			}
			for _, found := range declared.FindAllSubmatch(source, -1) {
				codes = append(codes, string(found[1]))
			}
		}
	}
	return codes
}

func TestEveryFlagHasAScriptAndEveryScriptAFlag(t *testing.T) {
	codes := append(flagCodes(t), Unconfirmed, Other)
	for _, code := range codes {
		if s := Builtin()[code]; validate("ask", s.Ask) != nil || validate("say", s.Say) != nil {
			t.Errorf("the flag %s needs an ask and a say in assets/scripts/flags.toml", code)
		}
	}
	for code := range Builtin() {
		if !slices.Contains(codes, code) {
			t.Errorf("no flag has the code %s", code)
		}
	}
}

func TestNothingSaidTipsOffTheApplicant(t *testing.T) {
	telling := regexp.MustCompile(`(?i)fraud|sanction|watchlist|suspic|investigat|other bank|someone else|dead|death`)
	for code, s := range Builtin() {
		if word := telling.FindString(s.Say); word != "" {
			t.Errorf("for %s an officer may say %q", code, word)
		}
	}
	for _, code := range []string{"watchlist_hit", "fraud_closure", "impostor", "deceased", "shared_tax_id", "velocity"} {
		opening, _, _ := strings.Cut(Builtin()[Other].Say, ". ")
		if request, opens := strings.CutPrefix(Builtin()[code].Say, opening); !opens || !strings.HasSuffix(request, "?") {
			t.Errorf("what is said for %s stands out", code)
		}
	}
	if got := Builtin().For(&answer.Flag{Code: "unpaid_closure"}); got != Builtin()[Unconfirmed] {
		t.Errorf("of a debt that may be someone else's, an officer may say %q", got.Say)
	}
}

func TestATableIsReadBackAsItWasWritten(t *testing.T) {
	own := Table{"minor": {Ask: `Ask for form "M-1".`, Say: "¿Viene con un adulto? It's required."}}
	text, err := own.Whole().TOML()
	if err != nil {
		t.Fatal(err)
	}
	if back, err := Parse(text); err != nil || !maps.Equal(back, own) {
		t.Errorf("read back %v, %v", back, err)
	}
}

func TestABadTableIsRefusedWithItsCause(t *testing.T) {
	for text, want := range map[string]string{
		"[minnor]\nask = 'a'\nsay = 'b'":                               `no flag has the code "minnor"`,
		"[minor]\nask = 'a'":                                           "under [minor], say is missing",
		"[minor]\nask = 'a'\nsays = 'b'":                               "line 3",
		"[minor]\nask = 3":                                             "line 2",
		"[minor]\nask = \"a\\u001b\"\nsay = 'b'":                       "one line of plain text",
		"[minor]\nsay = 'b'\nask = '" + strings.Repeat("a", 301) + "'": "longer than 300",
		strings.Repeat("#", MaxBytes+1):                                "larger than",
	} {
		if _, err := Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q gave %v, want %q", text, err, want)
		}
	}
}
