package dispute

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"namesake/app/casework/decision"
	"namesake/app/rights/barred"
	"namesake/app/rights/calendar"
	"namesake/matching/normalise"
	"namesake/matching/record"
)

// Step is something that is done in a dispute.
type Step string

// The steps that can be asked for.
const (
	AddInformation Step = "information"
	AnnualReport   Step = "annual_report"
	FindFrivolous  Step = "frivolous"
	AddStatement   Step = "statement"
	Withdraw       Step = "withdraw"
	Verify         Step = "verify"
	Correct        Step = "correct"
	Delete         Step = "delete"
	Reinsert       Step = "reinsert"
)

// These are only in histories.
const (
	WasOpened Step = "opened"
	Lapsed    Step = "lapsed"
	Printed   Step = "printed"
)

// BankSteps are those that the reporting bank may take. An agent may record them on its behalf.
var BankSteps = []Step{Verify, Correct, Delete, Reinsert}

var stepWords = map[Step]string{
	AddInformation: "The consumer sent more information", AnnualReport: "It follows the free annual report",
	FindFrivolous: "Found frivolous", AddStatement: "The consumer's statement was changed", Withdraw: "Withdrawn",
	Verify: "The bank verified the record", Correct: "The bank corrected the record",
	Delete: "The bank deleted the record", Reinsert: "The bank certified the record",
	WasOpened: "Opened", Lapsed: "Not verified in time, and deleted", Printed: "A letter was printed",
}

// Words says that the step was taken.
func (s Step) Words() string { return stepWords[s] }

// MostStatementWords is the limit that 15 U.S.C. 1681i(b) allows.
const MostStatementWords = 100

// Change asks for a step to be taken.
type Change struct {
	ID   string `json:"dispute_id"`
	Step Step   `json:"step"`
	// Text is the information, the statement, the reasons for finding it frivolous, the bank's certificate, or a note.
	Text string `json:"text,omitempty"`
	// Received is the day on which more information came. It is today unless given.
	Received calendar.Day `json:"received,omitempty"`
	// Missing goes with FindFrivolous, Corrections with Correct, and BankContact with Reinsert.
	Missing     string          `json:"missing,omitempty"`
	Corrections []record.Column `json:"corrections,omitempty"`
	BankContact string          `json:"bank_contact,omitempty"`
}

// Steps returns those that the dispute's state allows.
func (d *Dispute) Steps() []Step {
	switch d.State {
	case Open:
		return []Step{AddInformation, AnnualReport, AddStatement, Verify, Correct, Delete, FindFrivolous, Withdraw}
	case Deleted, Unverified:
		return []Step{Reinsert}
	case Corrected:
		return []Step{AddStatement, Reinsert}
	case Verified, Frivolous, Reinserted:
		return []Step{AddStatement}
	}
	return nil
}

func (c *Change) check() error {
	const mostCorrections = 20
	c.Text, c.Missing, c.BankContact = trim(c.Text), trim(c.Missing), trim(c.BankContact)
	if c.Step.Words() == "" {
		return refused("a step is information, annual_report, statement, frivolous, withdraw, " +
			"verify, correct, delete or reinsert")
	}
	if len(c.Corrections) > mostCorrections {
		return refused("a correction has at most %d values", mostCorrections)
	}
	texts := []string{c.Text, c.Missing, c.BankContact}
	for _, correction := range c.Corrections {
		texts = append(texts, correction.Value)
	}
	for _, text := range texts {
		if err := decision.CheckNote(text); err != nil {
			return refused("%w", err)
		}
	}
	return nil
}

func trim(text string) string { return strings.TrimSpace(text) }

// take changes a dispute by one step, which its state allows.
func (k *kept) take(c *Change) error {
	today := calendar.Today()
	switch c.Step {
	case AddInformation:
		return k.addInformation(c.Text, cmp.Or(c.Received, today))
	case AnnualReport:
		k.allow(longerPeriod)
	case AddStatement:
		return k.addStatement(c.Text)
	case FindFrivolous:
		if c.Text == "" || c.Missing == "" {
			return refused("the consumer must be told why the dispute is frivolous, and what is missing from it")
		}
		k.Missing = c.Missing
		k.finish(Frivolous, today, FrivolousLetter)
	case Withdraw:
		k.Statement = ""
		k.finish(Withdrawn, today, "")
	case Verify:
		k.finish(Verified, today, ResultsLetter)
	case Correct:
		return k.correct(c.Corrections)
	case Delete:
		k.finish(Deleted, today, ResultsLetter)
	case Reinsert:
		if c.Text == "" || c.BankContact == "" {
			return refused("a record returns only with the bank's certificate that it is complete and accurate, " +
				"and the bank's address and phone number for the consumer")
		}
		k.State, k.BankContact = Reinserted, c.BankContact
		k.Deadlines = append(k.Deadlines, Deadline{Duty: ReinsertionLetter, Due: today.AddBusiness(noticePeriod)})
	}
	return nil
}

// addInformation extends the period only for what came within the usual one. The bank is sent it either way.
func (k *kept) addInformation(text string, received calendar.Day) error {
	const most = 50
	switch {
	case text == "":
		return refused("say what the consumer sent, so that the bank can be told")
	case received.Check() != nil:
		return refused("%w", calendar.ErrDay)
	case received < k.Received || received > calendar.Today():
		return refused("the information must have come between the dispute itself and today")
	case len(k.Information) == most:
		return refused("a dispute takes more information at most %d times", most)
	}
	k.Information = append(k.Information, text)
	if received <= k.Received.LastOf(usualPeriod) {
		k.allow(longerPeriod)
	}
	return nil
}

func (k *kept) addStatement(text string) error {
	statement := strings.Fields(text)
	if len(statement) > MostStatementWords {
		return refused("a statement may have %d words, and this has %d; offer to help the consumer shorten it",
			MostStatementWords, len(statement))
	}
	k.Statement = record.Masked(strings.Join(statement, " "))
	return nil
}

func (k *kept) correct(corrections []record.Column) error {
	corrected, changed, err := barred.Correct(&k.item, corrections)
	if err != nil {
		return refused("%w", err)
	}
	if len(changed) == 0 {
		return refused("a correction must change a value; if the record is right as it is, verify it")
	}
	had := normalise.Problems(&k.item, time.Now())
	for _, problem := range normalise.Problems(&corrected, time.Now()) {
		if !slices.Contains(had, problem) {
			return refused("%s: %s", problem.Column, problem.Cause)
		}
	}
	k.Corrections = corrections
	k.finish(Corrected, calendar.Today(), ResultsLetter)
	return nil
}
