package rules_test

import (
	"errors"
	"reflect"
	"strings"
	"testing"

	"namesake/assets"
	"namesake/matching/rules"
)

func builtin(t testing.TB, name string) *rules.Set {
	t.Helper()
	set, err := rules.Builtin(name)
	if err != nil {
		t.Fatal(err)
	}
	return set
}

func TestWrittenRulesReadBackTheSame(t *testing.T) {
	for _, name := range []string{rules.Default, rules.Classic} {
		set := builtin(t, name)
		again, err := rules.Parse(set.TOML())
		if err != nil || !reflect.DeepEqual(set, again) {
			t.Errorf("%s reads back as %+v, %v", name, again, err)
		}
	}
}

func TestAChangeToACloneChangesItsFingerprintAlone(t *testing.T) {
	set := builtin(t, rules.Default)
	before, clone := set.Fingerprint(), set.Clone()
	clone.Rivals["twin"].Shows["tax_id"]["consecutive"] /= 2
	if clone.Fingerprint() == before || set.Fingerprint() != before {
		t.Errorf("fingerprints went from %s to %s and %s", before, set.Fingerprint(), clone.Fingerprint())
	}
}

func TestABrokenFileIsRefusedWithItsLineAndCause(t *testing.T) {
	tests := []struct{ text, old, broken, cause string }{
		{assets.ClassicRules, "match = 0.7", "match = 7", "must be from"},
		{assets.ClassicRules, "match = 0.7", "match = ", ""},
		{assets.ClassicRules, "match = 0.7", `match = "high"`, "string"},
		{assets.ClassicRules, "review = 0.6", "doubt = 0.6", "no setting"},
		{assets.ClassicRules, "phone = ", "phoen = ", "is not a field"},
		{assets.ClassicRules, "[weights]\ntax_id = 0.", "[weights]\ntax_id = 0.9", "add up to"},
		{assets.ClassicRules, `method = "weighted_sum"`, `method = "magic"`, "must be"},
		{assets.EvidenceRules, "nickname = {", "petname = {", "is not a level"},
		{assets.EvidenceRules, "cap = 200", "cap = 2000000", "must be from"},
		{assets.EvidenceRules, "shows.tax_id.consecutive", "shows.tax_id.adjacent", "is not a level"},
		{assets.EvidenceRules, "fewest = ", "fewest = nan #", "must be from"},
	}
	for _, test := range tests {
		above, _, _ := strings.Cut(test.text, test.old)
		line := 1 + strings.Count(above, "\n")
		_, err := rules.Parse(strings.Replace(test.text, test.old, test.broken, 1))
		var fault *rules.Error
		if !errors.As(err, &fault) || fault.Line != line || !strings.Contains(fault.Cause, test.cause) {
			t.Errorf("%q gives %v; want line %d: %s", test.broken, err, line, test.cause)
		}
	}
}

func TestAFileSavedOnWindowsReads(t *testing.T) {
	set, err := rules.Parse("\ufeff" + strings.ReplaceAll(assets.ClassicRules, "\n", "\r\n"))
	if err != nil || !reflect.DeepEqual(set, builtin(t, rules.Classic)) {
		t.Errorf("got %+v, %v", set, err)
	}
}

func FuzzParse(f *testing.F) {
	f.Add(assets.ClassicRules)
	f.Add(assets.EvidenceRules)
	f.Add("weights = " + strings.Repeat("[", 20_000))
	f.Fuzz(func(t *testing.T, text string) {
		set, err := rules.Parse(text)
		if err != nil {
			return
		}
		if again, err := rules.Parse(set.TOML()); err != nil || again.Fingerprint() != set.Fingerprint() {
			t.Errorf("an accepted set does not read back: %v", err)
		}
	})
}
