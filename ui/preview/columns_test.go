package preview

import (
	"testing"

	"namesake/app/files/intake"
)

func TestEachTickShowsAsItWasChosen(t *testing.T) {
	for _, c := range tickChoices {
		column := intake.Column{Tick: intake.TickOf(c.Value)}
		if got := RecordChoices().chosenFor(column); got != c.Label {
			t.Errorf("%s shows as %q, want %q", c.Value, got, c.Label)
		}
	}
}
