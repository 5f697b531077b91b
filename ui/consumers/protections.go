package consumers

import (
	"context"
	"errors"

	"fyne.io/fyne/v2"

	"namesake/app/rights/protection"
	"namesake/matching/record"
	"namesake/matching/words"
	"namesake/ui/kit"
	"namesake/ui/look"
)

const (
	proofLabel   = "How did they prove who they are?"
	proofLacking = "Check their proof of identity first, and say what it was."
	reportLabel  = "The identity theft report"
	reportHint   = "Who took it, and its number"
)

var protectionEffects = map[protection.Kind]string{
	protection.Freeze:          "A bank that checks them for a new account learns only that the file is frozen.",
	protection.InitialAlert:    "For one year, banks must make sure that an applicant is this person.",
	protection.ExtendedAlert:   "For seven years, banks must contact them first. It needs a theft report.",
	protection.ActiveDutyAlert: "For one year, banks must make sure that an applicant is this service member.",
}

var rescindingReasons = map[protection.Reason]kit.Choice{
	protection.InError:           {Name: "An error", Effect: "The block was asked for or placed by mistake."},
	protection.Misrepresentation: {Name: "A misrepresentation", Effect: "The consumer misstated a fact that mattered."},
	protection.Benefit:           {Name: "A benefit", Effect: "The consumer got goods, services or money from it."},
}

func (p *filePane) protectionsCard() fyne.CanvasObject {
	rows := make([]fyne.CanvasObject, len(p.file.protections))
	for i := range rows {
		rows[i] = p.protectionRow(&p.file.protections[i])
	}
	return card(kit.Header("Freezes, alerts and blocks"), kit.Ruled(rows...))
}

func (p *filePane) protectionRow(held *protection.Protection) fyne.CanvasObject {
	title, about := look.Strong, []string{held.Standing(), words.Labelled("Call", held.Phone)}
	for _, item := range held.Items {
		about = append(about, item.String())
	}
	var buttons []fyne.CanvasObject
	if held.ID != "" { // A freeze that came in a bank's file is that bank's to confirm.
		buttons = append(buttons, kit.Button(kit.Plain, "Letter", "", func() { p.askConfirmation(held) }))
	}
	end := func() { p.askEnd(held) }
	switch {
	case held.IsOver():
		title = look.Quiet
	case held.Kind == protection.Block:
		buttons = append(buttons, kit.Button(kit.Plain, "Rescind", "", end))
	case held.Kind == protection.Freeze:
		buttons = append(buttons, kit.Button(kit.Plain, "Lift", "", func() { p.askLift(held) }))
		fallthrough
	default:
		buttons = append(buttons, kit.Button(kit.Plain, "Remove", "", end))
	}
	said := kit.Column(0, kit.NewText(held.Kind.Title(), title), kit.Paragraph(words.Join(about...), look.Quiet))
	return kit.Pad(0, look.Tight, kit.Row(0, append([]fyne.CanvasObject{kit.Grow(1, said)}, buttons...)...))
}

func (p *filePane) chooseProtection() {
	var options []kit.Option
	freeze := p.file.inForce(protection.Freeze)
	if freeze != nil {
		options = []kit.Option{
			{Name: "Lift the freeze for some days", Effect: "It comes back by itself.", Do: func() { p.askLift(freeze) }},
			{Name: "Remove the freeze", Effect: "Banks see the file as before.", Do: func() { p.askEnd(freeze) }},
		}
	}
	for _, kind := range protection.Kinds {
		if kind.IsAlert() || kind == protection.Freeze && (freeze == nil || !freeze.LiftedUntil.IsZero()) {
			place := func() { p.askPlace(kind) }
			options = append(options, kit.Option{Name: kind.Title(), Effect: protectionEffects[kind], Do: place})
		}
	}
	kit.Choose("What does "+p.file.name+" ask for?", chooseOne, options)
}

func (p *filePane) askPlace(kind protection.Kind) {
	request := &protection.Request{Action: protection.Place, Record: p.subject.record, Kind: kind}
	prompt := kit.Prompt{Title: kind.Title(), Detail: protectionEffects[kind], Action: "Place it"}
	if kind.IsAlert() {
		prompt.Fields = []kit.Field{{Label: "The number that banks should call", Hint: "Optional", Text: &request.Phone}}
	}
	if kind == protection.ExtendedAlert {
		prompt.Fields = append(prompt.Fields, kit.Field{Label: reportLabel, Hint: reportHint, Text: &request.TheftReport})
	}
	p.ask(prompt, func() (protection.Request, error) { return *request, nil })
}

// about returns a request about a protection. A freeze that came in a bank's file has no ID.
func (p *filePane) about(held *protection.Protection, action protection.Action) protection.Request {
	if held.ID == "" {
		return protection.Request{Action: action, Record: p.subject.record, Kind: held.Kind}
	}
	return protection.Request{Action: action, ID: held.ID}
}

func (p *filePane) askLift(freeze *protection.Protection) {
	var from, until string
	request := p.about(freeze, protection.Lift)
	p.ask(kit.Prompt{
		Title: "Lift the freeze", Action: "Lift it", Detail: "The freeze comes back by itself when the last day ends.",
		Fields: []kit.Field{{Label: "First day", Hint: "Today", Text: &from}, {Label: "Last day", Text: &until}},
	}, func() (protection.Request, error) {
		first, badFirst := typedDay(from)
		last, badLast := typedDay(until)
		if until == "" {
			badLast = errors.New("give the last day on which the freeze is lifted")
		}
		request.From, request.Until = string(first), string(last)
		return request, errors.Join(badFirst, badLast)
	})
}

func (p *filePane) askEnd(held *protection.Protection) {
	request := p.about(held, protection.End)
	if held.Kind != protection.Block {
		p.ask(kit.Prompt{Title: held.Kind.Title(), Detail: "Removing it takes effect at once.", Action: "Remove it"},
			func() (protection.Request, error) { return request, nil })
		return
	}
	var options []kit.Option
	for _, reason := range protection.Reasons {
		said := rescindingReasons[reason]
		options = append(options, kit.Option{Name: said.Name, Effect: said.Effect, Do: func() {
			request.Reason = reason
			p.rescind(request)
		}})
	}
	kit.Choose("Why is the block rescinded?",
		"The records count again at once. You must tell the consumer in writing within five business days.", options)
}

func (p *filePane) rescind(request protection.Request) {
	p.protect(request, func(err error) {
		if err != nil {
			kit.Dialog("The block was not rescinded", kit.DialogWidth, kit.Failure("Not done", err))
		}
	})
}

func (p *filePane) chooseBlocked() { p.chooseRecord("Which record came from the theft?", p.askBlock) }

func (p *filePane) askBlock(r *record.Record) {
	request := &protection.Request{
		Action: protection.Place, Record: r.Ref(), Kind: protection.Block, Items: []record.Ref{r.Ref()},
	}
	for _, own := range p.file.records() {
		if request.Record == r.Ref() { // Another record says better who the victim is.
			request.Record = own.Ref()
		}
	}
	p.ask(kit.Prompt{
		Title: "Block " + r.Ref().String(), Action: "Block it",
		Detail: "The record stops counting for everyone, and its bank is told. " +
			"You must do this within four business days of having these three papers.",
		Fields: []kit.Field{
			{Label: reportLabel, Hint: reportHint, Text: &request.TheftReport},
			{Label: "Their statement that it is not theirs", Hint: "Its form and date", Text: &request.Statement},
		},
	}, func() (protection.Request, error) {
		p.subject.record = request.Record
		return *request, nil
	})
}

// ask shows a prompt that ends with the consumer's proof of identity, and then makes the request that was filled in.
func (p *filePane) ask(prompt kit.Prompt, filled func() (protection.Request, error)) {
	prompt.Label, prompt.IfEmpty = proofLabel, proofLacking
	prompt.Submit = func(proof string, done func(error)) {
		request, err := filled()
		if err != nil {
			done(err)
			return
		}
		request.Proof = proof
		p.protect(request, done)
	}
	prompt.Show()
}

// protect makes a request, and then offers the letter that confirms it.
func (p *filePane) protect(request protection.Request, done func(error)) {
	var held protection.Protection
	saved := func() {
		p.changed()
		p.askConfirmation(&held)
	}
	save(p.session, done, saved, func(ctx context.Context, desk screenDesk) (err error) {
		held, err = desk.Protect(ctx, request)
		return err
	})
}
