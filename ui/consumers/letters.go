package consumers

import (
	"context"
	"slices"
	"strings"

	"namesake/app/rights/disclosure"
	"namesake/app/rights/dispute"
	"namesake/app/rights/letter"
	"namesake/app/rights/protection"
	"namesake/app/rights/protection/protect"
	"namesake/ui/kit"
	"namesake/ui/look"
	"namesake/ui/printing"
)

func (p *filePane) askDisclosure() {
	request := disclosure.Request{Record: p.subject.record, HideSSN: true}
	var hide func()
	var proved bool
	var language int
	refusal := kit.NewSlot()
	proof := kit.Switch("I have checked their proof of identity", &proved, func() { refusal.Set() })
	write := kit.Button(kit.Primary, "Write the letter", "", func() {
		if !proved {
			refusal.Set(kit.Notice(look.Danger, look.IconWarning, "A file goes only to someone who has proved who they are."))
			return
		}
		hide()
		request.Language = letter.Languages[language]
		printing.AskLetter(p.session, letter.FileName("file"),
			func(ctx context.Context, desk screenDesk) (letter.Letter, error) {
				return desk.Disclosure(ctx, request)
			})
	})
	var languages []string
	for _, each := range letter.Languages {
		languages = append(languages, each.Name())
	}
	hide = kit.Dialog("Disclose the file of "+p.file.name, kit.DialogWidth,
		kit.Paragraph("The letter has all that is held about them, its sources, and who has asked for it.", look.Quiet),
		kit.Column(0, proof, kit.Switch("Hide the first five digits of their SSN", &request.HideSSN, func() {})),
		kit.Row(look.Near, kit.Segments(languages, &language, func() {}), kit.Grow(1), write), refusal.Container)
	kit.Focus(proof)
}

func (p *filePane) hasLetters() bool { return p.hasDispute() && len(p.file.disputes[0].Letters()) > 0 }

func (p *filePane) chooseFirstLetter() { p.chooseLetter(&p.file.disputes[0]) }

var letterSubjects = map[dispute.Duty]string{
	dispute.ResultsLetter:     "What came of the dispute, and what they may do next.",
	dispute.FrivolousLetter:   "Why the dispute is not looked into, and what they must send.",
	dispute.ReinsertionLetter: "That the record is back on file, and how to reach its bank.",
}

// chooseLetter offers each of a dispute's letters in each language, the latest first.
func (p *filePane) chooseLetter(d *dispute.Dispute) {
	var options []kit.Option
	for _, duty := range slices.Backward(d.Letters()) {
		for _, language := range letter.Languages {
			request := dispute.LetterRequest{ID: d.ID, Letter: duty, Language: language}
			options = append(options, kit.Option{
				Name: "In " + language.Name(), Effect: letterSubjects[duty], Default: len(options) == 0,
				Do: func() { p.printLetter(request) },
			})
		}
	}
	kit.Choose("Print a letter to "+d.Name, "Saving the letter counts as sending it, so mail it today.", options)
}

func (p *filePane) printLetter(request dispute.LetterRequest) {
	name := letter.FileName(strings.ReplaceAll(string(request.Letter), "_", "-"))
	printing.AskLetter(p.session, name, func(ctx context.Context, desk screenDesk) (letter.Letter, error) {
		defer p.session.Post(p.changed)
		return desk.DisputeLetter(ctx, request)
	})
}

// askConfirmation offers the letter that tells the consumer how a protection stands.
func (p *filePane) askConfirmation(held *protection.Protection) {
	request := protect.LetterRequest{ID: held.ID}
	prompt := kit.Prompt{
		Title: "Confirm it in a letter", Detail: held.Kind.Title() + ": " + held.Standing() + ".",
		Label: "Their mailing address, if not the one on file", Action: "Write the letter", Chosen: new(int),
	}
	for _, language := range letter.Languages {
		prompt.Choices = append(prompt.Choices, kit.Choice{Name: "In " + language.Name()})
	}
	if held.Kind == protection.Block {
		prompt.Label, prompt.IfEmpty = "Their mailing address", "Give their own address. The one on file may be the thief's."
		if held.IsOver() {
			contact := kit.Field{Label: bankContactLabel, Hint: "Optional", Text: &request.BankContact}
			prompt.Fields = []kit.Field{contact}
		}
	}
	prompt.Submit = func(address string, done func(error)) {
		done(nil)
		request.Address, request.Language = address, letter.Languages[*prompt.Chosen]
		name := letter.FileName(strings.ReplaceAll(string(held.Kind), "_", "-"))
		printing.AskLetter(p.session, name, func(ctx context.Context, desk screenDesk) (letter.Letter, error) {
			return desk.ProtectionLetter(ctx, request)
		})
	}
	prompt.Show()
}
