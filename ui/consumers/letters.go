package consumers

import (
	"context"
	"errors"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"namesake/app/rights/disclosure"
	"namesake/app/rights/dispute"
	"namesake/app/rights/letter"
	"namesake/app/rights/protection"
	"namesake/app/rights/protection/protect"
	"namesake/ui/kit"
	"namesake/ui/printing"
)

// letterPrompt asks for a letter's language and address, and then where to save it.
type letterPrompt struct {
	kit.Prompt
	// kind starts the file's name.
	kind string
	// check, if set, may refuse to go on.
	check func() error
	write func(context.Context, screenDesk, letter.Mailing) (letter.Letter, error)
}

func (p *filePane) askLetter(l letterPrompt) {
	l.Label, l.Text, l.Action, l.Chosen = "The mailing address that they gave you", p.address, "Write the letter", new(int)
	l.IfEmpty = "Give the address that came with their proof of identity. One on file may be a thief's."
	for _, language := range letter.Languages {
		l.Choices = append(l.Choices, kit.Choice{Name: "In " + language.Name()})
	}
	l.Submit = func(address string, done func(error)) {
		mailing := letter.Mailing{Language: letter.Languages[*l.Chosen], Address: address}
		err := mailing.Check()
		if err == nil && l.check != nil {
			err = l.check()
		}
		done(err)
		if err != nil {
			return
		}
		p.address = address
		name := letter.FileName(strings.ReplaceAll(l.kind, "_", "-"))
		printing.AskLetter(p.session, name, func(ctx context.Context, desk screenDesk) (letter.Letter, error) {
			return l.write(ctx, desk, mailing)
		})
	}
	l.Show()
}

var errUnproved = errors.New("a file goes only to someone who has proved who they are")

func (p *filePane) askDisclosure() {
	request := disclosure.Request{Record: p.subject.record, HideSSN: true}
	var proved bool
	p.askLetter(letterPrompt{
		kind: "file",
		Prompt: kit.Prompt{
			Title:  "Disclose the file of " + p.file.name,
			Detail: "The letter has all that is held about them, its sources, and who has asked for it.",
			Switches: []fyne.CanvasObject{kit.Column(0,
				kit.Switch("I have checked their proof of identity", &proved, func() {}),
				kit.Switch("Hide the first five digits of their SSN", &request.HideSSN, func() {}))},
		},
		check: func() error {
			if !proved {
				return errUnproved
			}
			return nil
		},
		write: func(ctx context.Context, desk screenDesk, mailing letter.Mailing) (letter.Letter, error) {
			request.Mailing = mailing
			return desk.Disclosure(ctx, request)
		},
	})
}

func (p *filePane) hasLetters() bool { return p.hasDispute() && len(p.file.disputes[0].Letters()) > 0 }

func (p *filePane) chooseFirstLetter() { p.chooseLetter(&p.file.disputes[0]) }

var letterNames = map[dispute.Duty]kit.Choice{
	dispute.ResultsLetter:     {Name: "The results letter", Effect: "What came of it, and what they may do next."},
	dispute.FrivolousLetter:   {Name: "The frivolous-dispute letter", Effect: "Why it is set aside, and what to send."},
	dispute.ReinsertionLetter: {Name: "The reinsertion letter", Effect: "That the record is back, and from which bank."},
}

// chooseLetter offers a dispute's letters, the latest first.
func (p *filePane) chooseLetter(d *dispute.Dispute) {
	var options []kit.Option
	for _, duty := range slices.Backward(d.Letters()) {
		options = append(options, kit.Option{
			Name: letterNames[duty].Name, Effect: letterNames[duty].Effect, Default: len(options) == 0,
			Do: func() { p.askDisputeLetter(d, duty) },
		})
	}
	if len(options) == 1 {
		options[0].Do()
		return
	}
	kit.Choose("Print a letter", "This dispute has had several.", options)
}

func (p *filePane) askDisputeLetter(d *dispute.Dispute, duty dispute.Duty) {
	request := dispute.LetterRequest{ID: d.ID, Letter: duty}
	p.askLetter(letterPrompt{
		kind: string(duty),
		Prompt: kit.Prompt{
			Title: letterNames[duty].Name, Detail: "Saving the letter counts as sending it, so mail it today.",
		},
		write: func(ctx context.Context, desk screenDesk, mailing letter.Mailing) (letter.Letter, error) {
			defer p.session.Post(p.changed)
			request.Mailing = mailing
			return desk.DisputeLetter(ctx, request)
		},
	})
}

// askConfirmation offers the letter that tells the consumer how a protection stands.
func (p *filePane) askConfirmation(held *protection.Protection) {
	request := protect.LetterRequest{ID: held.ID}
	prompt := kit.Prompt{Title: "Confirm it in a letter", Detail: held.Kind.Title() + ": " + held.Standing() + "."}
	if held.Kind == protection.Block && held.IsOver() {
		prompt.Fields = []kit.Field{{Label: bankContactLabel, Hint: "Optional", Text: &request.BankContact}}
	}
	p.askLetter(letterPrompt{
		kind: string(held.Kind), Prompt: prompt,
		write: func(ctx context.Context, desk screenDesk, mailing letter.Mailing) (letter.Letter, error) {
			request.Mailing = mailing
			return desk.ProtectionLetter(ctx, request)
		},
	})
}
