package data

import (
	"cmp"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"namesake/app"
	"namesake/app/onfile/sources"
	"namesake/matching/words"
	"namesake/ui/kit"
	"namesake/ui/look"
)

var sourceTable = kit.Table{
	{Title: "Source", Width: 170, Share: 1},
	{Title: "Records", Width: 76, Numeric: true},
	{Width: look.Near},
	{Title: "Last loaded", Width: 156},
	{Title: "Goes stale", Width: 104},
	{Width: 104},
	{Width: 80},
}

// sourcesView lists the sources, and offers to change them.
type sourcesView struct {
	sourceList
	changes *changes
	scroll  *container.Scroll
	body    kit.Slot
	// duplicates takes the place of the list while it is open.
	duplicates *duplicatesView
}

func newSourcesView(c *changes) *sourcesView {
	v := &sourcesView{changes: c, body: kit.NewSlot()}
	v.sourceList = sourceList{session: c.session, changed: v.draw}
	v.scroll = kit.Scroll(kit.Pad(look.Margin, 0, v.body.Container))
	v.draw()
	return v
}

func (v *sourcesView) forget() {
	v.sources.forget()
	v.sizes.forget()
	v.closeDuplicates()
}

func (v *sourcesView) openDuplicates(source string) {
	v.duplicates = &duplicatesView{session: v.changes.session}
	v.body.Set(v.duplicates.show(source, v.closeDuplicates))
	v.scroll.ScrollToTop()
}

func (v *sourcesView) closeDuplicates() {
	if v.duplicates != nil {
		v.duplicates.job.Drop()
	}
	v.duplicates = nil
	v.draw()
}

func (v *sourcesView) draw() {
	switch all := v.sources.value; {
	case v.duplicates != nil:
	case v.sources.err != nil:
		v.body.Set(kit.Trouble("The sources can't be read", v.sources.err, tryAgain(v.refresh)))
	case !v.sources.known:
		v.body.Set(kit.Paragraph("Reading the sources…", look.Quiet))
	case len(all) == 0:
		v.body.Set(kit.Empty(look.Neutral, look.IconStore, "No sources are listed",
			"Each bank or system appears here once its records have been loaded."))
	default:
		rows := kit.Paged(len(all), func(place int) fyne.CanvasObject { return v.row(&all[place]) })
		v.body.Set(kit.Column(look.Gap, append(v.warnings(), kit.Ruled(sourceTable.Head(), rows))...))
	}
}

func (v *sourcesView) warnings() (notices []fyne.CanvasObject) {
	var stale []string
	for i := range v.sources.value {
		if source := &v.sources.value[i]; source.Stale {
			stale = append(stale, source.Name)
		}
	}
	if len(stale) > 0 {
		const widest = 160
		notices = append(notices, kit.Notice(look.Caution, look.IconClock, "A file is overdue from "+
			words.Shorten(words.List(stale), widest)+". Until it is loaded, every check says that records may be out of date."))
	}
	if v.sizes.err != nil {
		notices = append(notices, kit.Notice(look.Danger, look.IconWarning,
			"The records were not counted: "+inWords(v.sizes.err), tryAgain(v.count)))
	}
	return notices
}

func (v *sourcesView) row(source *sources.Source) fyne.CanvasObject {
	name := kit.Column(0, kit.NewText(cmp.Or(source.Name, "(no name)"), look.Strong))
	for _, note := range words.Present(
		words.Labelled("Formerly", words.List(source.Formerly)), words.Labelled("Remembers", source.Profile.String()),
	) {
		name.Objects = append(name.Objects, kit.Paragraph(note, look.Caption))
	}
	size := kit.NewText("counting…", look.Quiet)
	if v.sizes.known {
		size = kit.NewText(words.Number(v.sizes.value[source.Name]), look.Body)
	} else if v.sizes.err != nil {
		size = kit.NewText("not known", look.Quiet)
	}
	loaded := "Not known"
	if !source.LastLoaded.IsZero() {
		loaded = words.Moment(source.LastLoaded.Local())
	}
	var change fyne.CanvasObject = kit.Layers()
	if len(v.actionsOn(source)) > 0 {
		change = kit.Button(kit.Plain, "Change", "", func() { v.offerActions(source) })
	}
	var duplicates fyne.CanvasObject = kit.Layers()
	if source.Name != "" && v.changes.session.May(app.WriteRoster.UseCase) {
		duplicates = kit.Button(kit.Plain, "Duplicates", "", func() { v.openDuplicates(source.Name) })
	}
	return sourceTable.Row(
		name, size.Right(), kit.Layers(), kit.NewText(loaded, look.Body), staleness(source), duplicates, change)
}

func staleness(source *sources.Source) fyne.CanvasObject {
	switch {
	case source.Stale:
		return kit.Row(0, kit.Badge("Stale", look.IconClock, look.Caution))
	case source.StaleAfterDays == sources.Never:
		return kit.NewText("Never", look.Quiet)
	}
	return kit.NewText("After "+words.Count(source.StaleAfterDays, "day"), look.Quiet)
}
