package consumers

import (
	"context"
	"slices"
	"strings"

	"namesake/app/rights/disclosure"
	"namesake/app/rights/dispute"
	"namesake/app/rights/letter"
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
			func(ctx context.Context, desk screenDesk) (letter.Letter, error) { return desk.Disclosure(ctx, request) })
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

// chooseLetter offers each of a dispute's letters in each language, the latest first.
func (p *filePane) chooseLetter(d *dispute.Dispute) {
	var options []kit.Option
	for _, duty := range slices.Backward(d.Letters()) {
		for _, language := range letter.Languages {
			request := dispute.LetterRequest{ID: d.ID, Letter: duty, Language: language}
			options = append(options, kit.Option{
				Name: "In " + language.Name(), Effect: duty.Words() + ".", Default: len(options) == 0,
				Do: func() { p.printLetter(request) },
			})
		}
	}
	kit.Choose("Print a letter to "+d.Name, "Printing it meets its deadline, so mail it today.", options)
}

func (p *filePane) printLetter(request dispute.LetterRequest) {
	name := letter.FileName(strings.ReplaceAll(string(request.Letter), "_", "-"))
	printing.AskLetter(p.session, name, func(ctx context.Context, desk screenDesk) (letter.Letter, error) {
		defer p.session.Post(p.changed)
		return desk.DisputeLetter(ctx, request)
	})
}
