package cli

import (
	"slices"
	"strings"
	"testing"
)

func TestWhyNot(t *testing.T) {
	withCustomers(t)
	ask := func(more ...string) outcome { return run(t, slices.Concat(bob, more)...) }
	ask("--why-not", "bank/R2").exits(exitDone).prints("bank/R2: No shared key", "Had it gone on to stage 2", "Tamsin")
	ask("--why-not", "bank/R9", "--json").exits(exitDone).prints(`"step":"not_on_file"`)
	shown := ask("--why-not", "bank/R1").exits(exitDone).prints("Matched", "tax ID", "1 record")
	if strings.Contains(shown.stdout, "53127") {
		t.Errorf("a whole tax ID is shown:\n%s", shown.stdout)
	}
	ask("--why-not", "R1").exits(exitUsage).warns("SOURCE/RECORD_ID")
	run(t, "match", "--file", "bank.csv", "--why-not", "bank/R1").exits(exitUsage)
}

func TestRulesUse(t *testing.T) {
	withCustomers(t)
	ours := strings.Replace(run(t, "rules", "show", "classic").stdout, `"classic"`, `"ours"`, 1)
	writeFile(t, "ours.toml", ours)
	writeFile(t, "broken.toml", strings.Replace(ours, "match = 0.7", "match = 7", 1))

	run(t, "rules", "use", "ours.toml").exits(exitDone).prints("now uses the ours rules")
	run(t, "rules", "use", "broken.toml").exits(exitFailed).warns("broken.toml: line 6", "verdicts.match")
	run(t, "rules", "show").exits(exitDone).prints(ours)
	run(t, bob...).exits(exitDone).prints("under the ours rules")
	run(t, slices.Concat(bob, []string{"--rules", "evidence"})...).exits(exitDone).prints("under the evidence rules")

	run(t, "rules", "use", "evidence").exits(exitDone)
	run(t, bob...).exits(exitDone).prints("under the evidence rules")
	run(t, "rules", "show", "--store", "mistyped").exits(exitFailed)
}
