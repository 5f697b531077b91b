package check

import (
	"namesake/app/rights/purpose"
	"namesake/matching/words"
	"namesake/ui/kit"
	"namesake/ui/look"
)

var purposeEffects = map[purpose.Purpose]string{
	purpose.AccountOpening:     "They have asked to open an account.",
	purpose.AccountReview:      "They are a customer, and you are reviewing their account.",
	purpose.FraudInvestigation: "You are looking into a suspected fraud.",
	purpose.WrittenInstruction: "They have told you in writing to look, and you have kept that.",
}

// purposeNotice says why the officer is checking, for as long as that is not to open an account.
type purposeNotice struct {
	kit.Slot
	state *state
	shown purpose.Purpose
}

func newPurposeNotice(s *state) *purposeNotice { return &purposeNotice{Slot: kit.NewSlot(), state: s} }

func (n *purposeNotice) choose() {
	var options []kit.Option
	for _, why := range purpose.OfChecks {
		options = append(options, kit.Option{
			Name: words.Capital(why.Phrase()), Effect: purposeEffects[why],
			Do: func() { n.state.setPurpose(why) }, Default: why == n.shown.OrDefault(),
		})
	}
	kit.Choose("Why are you checking?", "The consumer can ask who looked at their file, and why.", options)
}

func (n *purposeNotice) draw() {
	if n.shown == n.state.typed.purpose {
		return
	}
	n.shown = n.state.typed.purpose
	if n.shown == "" {
		n.Set()
		return
	}
	n.Set(kit.Notice(look.Caution, look.IconInfo, "These checks are recorded as being for "+n.shown.Phrase()+".",
		kit.Button(kit.Plain, "Change", "Ctrl+I", n.choose)))
}
