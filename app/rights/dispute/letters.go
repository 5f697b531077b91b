package dispute

import (
	"cmp"
	"context"
	"slices"
	"time"

	"namesake/app/casework/decision"
	"namesake/app/rights/barred"
	"namesake/app/rights/calendar"
	"namesake/app/rights/letter"
	"namesake/matching/record"
)

// LetterRequest asks for one of a dispute's letters.
type LetterRequest struct {
	ID string `json:"dispute_id"`
	// Letter is one of Dispute.Letters. Unless given, it is the one that is due, or else the latest.
	Letter Duty `json:"letter,omitempty"`
	letter.Mailing
	// Consumer is a record of whoever made the dispute. It takes the place of the dispute's own.
	Consumer record.Ref `json:"consumer,omitzero"`
}

// Addressee is whom a letter goes to.
type Addressee struct {
	Name string
	// File discloses their file as it stands now.
	File func(letter.Mailing) (letter.Letter, error)
}

// FindAddressee is given any record that names the consumer, and the disputed one, which may no longer be on file.
type FindAddressee func(named record.Ref, item *record.Record) (Addressee, error)

// letterData is what a dispute's templates may print.
type letterData struct {
	Name, Address, Reference string
	// Bank is the source's name, and Account the last four characters of the account's number.
	Bank, BankContact, Account string
	// Received, Finished and Certified are days.
	Received, Finished, Certified string
	// Outcome is verified, corrected, deleted or unverified.
	Outcome           string
	Reason, Statement string
	Corrections       []correction
	// Why and Missing are for a frivolous dispute.
	Why, Missing string
}

// correction is a column's name, as in a bank's file, and its new value.
type correction struct{ Column, Value string }

func shownValue(c record.Column) string {
	if c.Name == "tax_id" {
		return record.MaskTaxID(c.Value)
	}
	return c.Value
}

var sample = letterData{
	Name: "Maria Delgado", Address: "418 Alder Street, Spokane, WA 99201", Reference: "5f0c21aa-1",
	Bank: "Harbor Savings", BankContact: "12 Pier Road, Tacoma, WA 98402, (253) 555-0142", Account: "7731",
	Received: "2027-03-01", Finished: "2027-03-18", Certified: "2027-04-06", Outcome: string(Corrected),
	Reason: "I paid this balance.", Statement: "I paid in full when I closed the account.",
	Corrections: []correction{{"amount_owed", "0"}},
	Why:         "It does not say what is wrong.", Missing: "Which part of the record you dispute.",
}

var (
	statementRight = letter.Requirement{What: "the right to a statement", English: "statement", Spanish: "declaración"}
	procedureRight = letter.Requirement{
		What: "the right to the procedure", English: "procedure", Spanish: "procedimiento",
	}
	recipientsRight = letter.Requirement{
		What: "the right to have earlier recipients told", English: "6 months|six months", Spanish: "6 meses|seis meses",
	}
)

var templates = map[Duty]string{
	ResultsLetter: declare("dispute-results", "A dispute's results", statementRight, procedureRight, recipientsRight),
	FrivolousLetter: declare("dispute-frivolous", "That a dispute will not be looked into",
		letter.Requirement{What: "the reasons", English: sample.Why},
		letter.Requirement{What: "what is missing", English: sample.Missing}),
	ReinsertionLetter: declare("dispute-reinsertion", "That a deleted record is back on file", statementRight,
		letter.Requirement{What: "the bank's name", English: sample.Bank},
		letter.Requirement{What: "the bank's address and phone number", English: sample.BankContact}),
}

func declare(name, about string, required ...letter.Requirement) string {
	samples := []any{sample}
	for _, outcome := range []State{Verified, Deleted, Unverified} {
		samples = append(samples, letterData{Received: sample.Received, Finished: sample.Finished,
			Certified: sample.Certified, Outcome: string(outcome)})
	}
	return letter.Declare(letter.Kind{Name: name, About: about, Samples: samples, Required: required})
}

// Letter writes one of a dispute's letters, and so meets its deadline.
func (o Office) Letter(ctx context.Context, request LetterRequest, find FindAddressee) (none letter.Letter, _ error) {
	if err := request.Check(); err != nil {
		return none, refused("%w", err)
	}
	// The revised file must show the outcome.
	d, err := o.catchUp(ctx, request.ID)
	if err != nil {
		return none, err
	}
	duty, err := d.chooseLetter(request.Letter)
	if err != nil {
		return none, err
	}
	to, err := find(cmp.Or(request.Consumer, d.Consumer), d.revisedItem())
	if err != nil {
		return none, err
	}
	data := d.letterData()
	data.Name, data.Address = to.Name, request.Address
	written, err := letter.Fill(ctx, o.Store, templates[duty], request.Language, data)
	if err != nil {
		return none, err
	}
	if duty == ResultsLetter {
		revised, err := to.File(request.Mailing)
		if err != nil {
			return none, err
		}
		written.Sections = append(written.Sections, letter.Section{Heading: revised.Title})
		written.Sections = append(written.Sections, revised.Sections...)
	}
	err = decision.UntilNoConflict(func() error {
		v, err := read(ctx, o.Store, request.ID)
		if err != nil {
			return err
		}
		deadline := v.deadline(duty)
		deadline.Met = cmp.Or(deadline.Met, calendar.Today())
		return o.save(ctx, v, Printed, "")
	})
	if err != nil {
		return none, err
	}
	return written, nil
}

func (k *kept) chooseLetter(asked Duty) (Duty, error) {
	d := k.asOf(time.Now())
	letters := d.Letters()
	switch {
	case len(letters) == 0:
		return "", refused("it has no letter, since it is still open or was withdrawn")
	case asked == "":
		return cmp.Or(d.Next, letters[len(letters)-1]), nil
	case !slices.Contains(letters, asked):
		return "", refused("it has no such letter")
	}
	return asked, nil
}

// revisedItem is the record as the dispute left it, under its source's present name.
func (k *kept) revisedItem() *record.Record {
	item, _, _ := barred.Correct(&k.item, k.Corrections) // The corrections were checked when they were made.
	item.Source = k.home.Source
	return &item
}

var outcomes = map[Step]State{Verify: Verified, Correct: Corrected, Delete: Deleted, Lapsed: Unverified}

func (k *kept) letterData() letterData {
	const digitsShown = 4
	item := k.revisedItem()
	account := []rune(item.Account.ID)
	data := letterData{
		Reference: k.ID, Bank: item.Source, BankContact: k.BankContact,
		Account:  string(account[max(0, len(account)-digitsShown):]),
		Received: string(k.Received), Finished: string(k.deadline(Finish).Met),
		Reason: k.Reason, Statement: k.Statement, Missing: k.Missing,
	}
	for _, c := range k.Corrections {
		data.Corrections = append(data.Corrections, correction{c.Name, shownValue(c)})
	}
	for _, event := range k.History {
		data.Outcome = cmp.Or(string(outcomes[event.Step]), data.Outcome)
		if event.Step == FindFrivolous {
			data.Why = event.Text
		}
		if event.Step == Reinsert {
			data.Certified = string(calendar.Of(event.At))
		}
	}
	return data
}
