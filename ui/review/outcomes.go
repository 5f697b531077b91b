package review

import (
	"maps"
	"slices"

	"namesake/app/casework/dossier"
	"namesake/app/casework/finding"
	"namesake/app/casework/queue"
	"namesake/matching/answer"
	"namesake/matching/risk"
	"namesake/matching/words"
)

var effectsOnRing = map[answer.Outcome]string{
	answer.Cleared: "These people share their phones and emails for a good reason, and later checks stop flagging that. " +
		"Their own cases close too, unless they have another concern.",
	answer.AskForID: "Officers are told to get more ID, and later checks do not change. " +
		"The applications' own cases close too, unless they have another concern.",
	answer.Confirmed: "The ring is fraud. Later checks at every bank flag its identities and contacts, " +
		"and treat anyone long on file as a possible victim. The applications' own cases close too. " +
		"An application that was cleared by itself is left out.",
}

var effectsOnAlert = map[answer.Outcome]string{
	answer.Cleared:  "The bank is told that it need do nothing about this customer. The alert is not raised again.",
	answer.AskForID: "The bank is told to ask its customer for more ID. Later checks do not change.",
	answer.Confirmed: "The bank is told that the alert is right, and should follow its policy. " +
		"Later checks do not change.",
}

var effectsOnCustomer = map[answer.Outcome]string{
	answer.Cleared:   "The bank need do nothing about this customer. Later checks do not change.",
	answer.AskForID:  "The bank should ask its customer for more ID. Later checks do not change.",
	answer.Confirmed: "The bank should follow its policy. This is not recorded as fraud, so later checks do not change.",
}

// effectsOfClosing says what closing a file's case with each outcome will do.
func effectsOfClosing(file *dossier.Dossier) map[answer.Outcome]string {
	if file.IsRing() && !file.Ring.SharesContact() {
		effects := maps.Clone(effectsOnRing)
		effects[answer.Cleared] = "This is no ring. Later checks still flag ID numbers that are shared or changed. " +
			"The applications' own cases close too, unless they have another concern."
		return effects
	}
	if file.Case.IsRing {
		return effectsOnRing
	}
	if file.Case.ListedEntry() != "" {
		effects := maps.Clone(effectsOnAlert)
		effects[answer.Cleared] = "The customer is not this watchlist entry, and it raises no more alerts for their accounts."
		return effects
	}
	if file.Case.Alert != nil {
		return effectsOnAlert
	}
	if file.Case.Referred && file.Case.Inquiry == "" {
		return effectsOnCustomer
	}
	effects := map[answer.Outcome]string{
		answer.Cleared:   "The bank may go on with this application. A later one is checked on its own.",
		answer.AskForID:  "The bank should get more ID before opening. Later checks do not change.",
		answer.Confirmed: "The bank should follow its policy. This is not recorded as fraud, so later checks do not change.",
	}
	if slices.Contains(file.Case.Flags, risk.Guessing) {
		effects[answer.Cleared] = "The hold on the officer's checks is lifted."
	}
	if file.Inquiry == nil {
		return effects
	}
	var marked []string
	for _, party := range finding.Concerned(file.Case, file.WholeAnswer(true)) {
		if finding.MayBeFraud(party) {
			marked = append(marked, party.Who())
		}
	}
	if len(marked) > 0 {
		what := "its identity and contacts"
		if len(file.Parties) > 0 {
			what = "the identity and contacts of " + words.List(marked)
		}
		effects[answer.Confirmed] = "This application is fraud. Later checks at every bank flag " + what +
			", and treat anyone long on file in this name as a possible victim."
	}
	return effects
}

func effectOfReopening(c *queue.Case) string {
	if c.IsRing {
		return "It goes back to the queue with the cases that closed with it, and its outcome stops counting in later checks."
	}
	return "It goes back to the queue, and its outcome stops counting in later checks."
}
