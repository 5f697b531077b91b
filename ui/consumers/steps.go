package consumers

import (
	"context"
	"slices"

	"fyne.io/fyne/v2"

	"namesake/app/rights/dispute"
	"namesake/matching/record"
	"namesake/ui/kit"
)

func (p *filePane) chooseDisputed() { p.chooseRecord("Which record is disputed?", p.askDispute) }

func (p *filePane) askDispute(r *record.Record) {
	var received string
	var annual, late bool
	longer := kit.Switch("It follows their free yearly disclosure, so allow 45 days", &annual, func() {})
	overdue := kit.Switch("Open it as late: its time has run out, so delete the record now", &late, func() {})
	kit.Prompt{
		Title: "Dispute " + r.Ref().String(), Action: "Open the dispute", Label: "What the consumer says is wrong",
		Detail: "The bank is told at once, and is sent what you write here. Unless it verifies the record within " +
			"30 days of the day on which the dispute arrived, the record is deleted.",
		IfEmpty:  "Say what is wrong, so that the bank can look into it.",
		Fields:   []kit.Field{{Label: "The day it arrived", Hint: "Today", Text: &received}},
		Switches: []fyne.CanvasObject{longer, overdue},
		Long:     true,
		Submit: func(reason string, done func(error)) {
			day, err := typedDay(received)
			if err != nil {
				done(err)
				return
			}
			request := dispute.Request{
				Record: r.Ref(), Consumer: p.subject.record, Received: day, Reason: reason,
				AfterAnnualReport: annual, Late: late,
			}
			var opened dispute.Opened
			show := func() { p.changedDispute(&opened.Dispute) }
			save(p.session, done, show, func(ctx context.Context, desk screenDesk) (err error) {
				opened, err = desk.OpenDispute(ctx, request)
				return err
			})
		},
	}.Show()
}

// changedDispute puts a dispute first, and reads the file again.
func (p *filePane) changedDispute(d *dispute.Dispute) {
	p.subject = subjectOf(d)
	p.scroll.ScrollToTop()
	p.changed()
}

const (
	optionalNote     = "A note, if any"
	bankContactLabel = "The bank's address and phone number"
)

// stepPrompts has what each step is called, what it does, and the text that it asks for.
var stepPrompts = map[dispute.Step]kit.Prompt{
	dispute.AddInformation: {
		Title: "The consumer sent more information", Label: "What they sent", Long: true,
		Detail: "It goes to the bank, which gets 15 more days if it came in the first 30.",
	},
	dispute.AnnualReport: {
		Title: "The dispute follows their free yearly disclosure", Label: optionalNote,
		Detail: "The bank gets 45 days in place of 30.",
	},
	dispute.AddStatement: {
		Title: "Add or change their statement", Label: "Their own words, or none to remove it", Long: true,
		Detail: "Banks are shown it with the record. It may have 100 words.",
	},
	dispute.Verify: {
		Title: "The bank verified the record", Label: optionalNote,
		Detail: "The record stays as it is, and the results letter is due.",
	},
	dispute.Correct: {
		Title: "The bank corrected the record", Label: optionalNote,
		Detail: "The record is changed, and no load can bring the old values back.",
	},
	dispute.Delete: {
		Title: "The bank deleted the record", Label: optionalNote,
		Detail: "The record stops counting, and no load can bring it back.",
	},
	dispute.FindFrivolous: {
		Title: "The dispute is frivolous", Label: "Why", Long: true,
		Detail: "It is not looked into. The consumer must be sent a letter that says why, and what is missing.",
	},
	dispute.Withdraw: {
		Title: "The consumer withdrew it", Label: optionalNote, Detail: "The record stays as it is, and no letter is due.",
	},
	dispute.Reinsert: {
		Title: "The bank certified the record", Label: "The bank's certificate that it is complete and accurate",
		Detail: "A deleted record counts again at once, and a corrected value returns with the bank's next file. " +
			"The consumer must be sent a letter that says so.",
	},
}

func (p *filePane) hasSteps() bool { return p.hasDispute() && len(p.file.disputes[0].Steps()) > 0 }

func (p *filePane) hasDispute() bool { return p.file != nil && len(p.file.disputes) > 0 }

func (p *filePane) chooseFirstStep() { p.chooseStep(&p.file.disputes[0]) }

func (p *filePane) chooseStep(d *dispute.Dispute) {
	var options []kit.Option
	records := p.file.records()
	for _, step := range d.Steps() {
		ask := func() { p.askStep(d, step, records) }
		options = append(options, kit.Option{Name: stepPrompts[step].Title, Effect: stepPrompts[step].Detail, Do: ask})
	}
	kit.Choose("What has happened?", chooseOne, options)
}

func (p *filePane) askStep(d *dispute.Dispute, step dispute.Step, records []record.Record) {
	prompt, change := stepPrompts[step], dispute.Change{ID: d.ID, Step: step}
	var received string
	var was, now record.Account
	var other record.Column
	switch step {
	case dispute.AddInformation:
		prompt.Fields = []kit.Field{{Label: "The day it arrived", Hint: "Today", Text: &received}}
	case dispute.AddStatement:
		prompt.Text = d.Statement
	case dispute.FindFrivolous:
		prompt.Fields = []kit.Field{{Label: "What the consumer must send", Text: &change.Missing}}
	case dispute.Reinsert:
		prompt.Fields = []kit.Field{{Label: bankContactLabel, Text: &change.BankContact}}
	case dispute.Correct:
		if place := slices.IndexFunc(records, func(r record.Record) bool { return r.Ref() == d.Record }); place >= 0 {
			was, now = records[place].Account, records[place].Account
		}
		for _, c := range correctables(&now) {
			prompt.Fields = append(prompt.Fields, c.Field)
		}
		prompt.Fields = append(prompt.Fields,
			kit.Field{Label: "Anything else, by its column", Hint: "Such as dob or address", Text: &other.Name},
			kit.Field{Label: "Its new value", Text: &other.Value})
	default:
	}
	prompt.Action = "Record"
	prompt.Submit = func(text string, done func(error)) {
		var err error
		whole := change
		whole.Text, whole.Corrections = text, corrections(was, now)
		if other != (record.Column{}) {
			whole.Corrections = append(whole.Corrections, other)
		}
		if whole.Received, err = typedDay(received); err != nil {
			done(err)
			return
		}
		save(p.session, done, func() { p.changedDispute(d) }, func(ctx context.Context, desk screenDesk) error {
			_, err := desk.ChangeDispute(ctx, whole)
			return err
		})
	}
	prompt.Show()
}

// correctable is a value of an account, and its column in a bank's file.
type correctable struct {
	kit.Field
	column string
}

func correctables(a *record.Account) []correctable {
	return []correctable{
		{kit.Field{Label: "Opened", Text: &a.Opened}, "opened"},
		{kit.Field{Label: "Closed", Text: &a.Closed}, "closed"},
		{kit.Field{Label: "Status", Text: &a.Status}, "status"},
		{kit.Field{Label: "Why it was closed", Text: &a.ClosureReason}, "closure_reason"},
		{kit.Field{Label: "Amount owed", Text: &a.AmountOwed}, "amount_owed"},
		{kit.Field{Label: "Type of account", Text: &a.Type}, "account_type"},
	}
}

// corrections returns the values that differ, as they now are.
func corrections(was, now record.Account) (changed []record.Column) {
	before := correctables(&was)
	for i, c := range correctables(&now) {
		if *c.Text != *before[i].Text {
			changed = append(changed, record.Column{Name: c.column, Value: *c.Text})
		}
	}
	return changed
}
