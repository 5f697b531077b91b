package data

import (
	"errors"
	"fmt"
	"strconv"

	"namesake/app"
	"namesake/app/onfile"
	"namesake/app/onfile/loads"
	"namesake/app/onfile/sources"
	"namesake/matching/words"
	"namesake/ui/kit"
	"namesake/ui/look"
)

// sourceAction is a line of a source's menu.
type sourceAction struct {
	label string
	ask   func(*sources.Source)
}

// actionsOn returns what this user may do to a source.
func (v *sourcesView) actionsOn(source *sources.Source) (actions []sourceAction) {
	offer := func(isOffered bool, label string, ask func(*sources.Source)) {
		if isOffered {
			actions = append(actions, sourceAction{label, ask})
		}
	}
	mayMove, maySet := v.changes.mayMove(), v.changes.may(app.SetSource.UseCase)
	offer(mayMove, "Set when it goes stale", v.askWhenStale)
	offer(maySet && source.Profile.String() != "", "Forget how its files are read", v.askToForget)
	offer(mayMove, "Rename it", v.askForName)
	offer(mayMove && len(v.sources.value) > 1, "Merge it into another source", v.askToMerge)
	offer(mayMove, "Remove it and its records", v.askToRemove)
	return actions
}

func (v *sourcesView) offerActions(source *sources.Source) {
	if v.changes.job.Busy() {
		return
	}
	var hide func()
	menu := kit.Column(0)
	for _, action := range v.actionsOn(source) {
		menu.Objects = append(menu.Objects, kit.Link(action.label, func() {
			hide()
			action.ask(source)
		}))
	}
	hide = kit.Dialog("Change "+source.Name, kit.DialogWidth, menu)
}

func (v *sourcesView) askWhenStale(source *sources.Source) {
	chosen, days := staleAfterDays, strconv.Itoa(source.StaleAfterDays)
	if source.StaleAfterDays == sources.Never {
		chosen, days = staleNever, ""
	}
	kit.Prompt{
		Title:   "When does " + source.Name + " go stale?",
		Detail:  "While a source is stale, every check says that records may be out of date.",
		Choices: staleChoices, Chosen: &chosen, Label: "Days without a load", Text: days, Action: "Save",
		Submit: func(typed string, done func(error)) {
			days, err := staleDays(chosen, typed)
			done(err)
			if err == nil {
				v.changes.set(sources.Settings{Source: source.Name, StaleAfterDays: &days})
			}
		},
	}.Show()
}

func (v *sourcesView) askToForget(source *sources.Source) {
	confirm("Forget how the files of "+source.Name+" are read?",
		"Its next file will be read without these choices: "+source.Profile.String()+". Its records stay as they are.",
		"Forget them", func() { v.changes.set(sources.Settings{Source: source.Name, Forget: true}) })
}

func (v *sourcesView) askForName(source *sources.Source) {
	kit.Prompt{
		Title:  "Rename " + source.Name,
		Detail: "Decisions and cases follow the records, and files under the old name go to the new one.",
		Label:  "New name", Action: "Rename",
		Submit: func(name string, done func(error)) {
			if name == "" {
				done(errors.New("enter a new name"))
				return
			}
			done(nil)
			v.changes.move(onfile.MoveRequest{From: []string{source.Name}, Into: name})
		},
	}.Show()
}

func (v *sourcesView) askToMerge(source *sources.Source) {
	var others []string
	for i := range v.sources.value {
		if name := v.sources.value[i].Name; name != source.Name {
			others = append(others, name)
		}
	}
	if len(others) == 0 {
		return
	}
	into := kit.NewSelect(others, others[0], nil)
	confirm("Merge "+source.Name+" into another source?",
		"Do this only if both are the same bank's. Where both have a record ID, the other source's record stands.",
		"Merge them", func() {
			v.changes.move(onfile.MoveRequest{From: []string{source.Name}, Into: into.Selected, Merge: true})
		}, kit.Labelled("The source that remains", into))
}

func (v *sourcesView) askToRemove(source *sources.Source) {
	title := "Remove " + source.Name + "?"
	if !v.sizes.known {
		kit.Dialog(title, kit.DialogWidth,
			kit.Paragraph("Its records have not been counted yet. Try again once the list shows how many it has.", look.Body))
		return
	}
	records := words.Count(v.sizes.value[source.Name], "record")
	detail := fmt.Sprintf("This takes %s off file, so no check finds them. You can undo it under History for %d days.",
		records, loads.UndoDays)
	confirm(title, detail, "Remove "+records, func() { v.changes.remove(source.Name) })
}
