package data

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"fyne.io/fyne/v2"

	"namesake/app/files/sheet"
	"namesake/app/people"
	"namesake/app/people/roster"
	"namesake/matching/words"
	"namesake/ui/kit"
	"namesake/ui/look"
	"namesake/ui/session"
	"namesake/ui/shell"
)

// mostDuplicatesShown bounds the people on screen. The workbook has them all.
const mostDuplicatesShown = 200

var duplicateTable = kit.Table{
	{Title: "Person", Width: 76},
	{Title: "Record ID", Width: 96},
	{Title: "Name", Width: 150, Share: 1},
	{Title: "Birth date", Width: 92},
	{Title: "Tax ID", Width: 96},
	{Title: "Address", Width: 170, Share: 2},
}

// duplicatesView shows the customers of whom one source has more than one record, and saves them.
type duplicatesView struct {
	session *session.Session
	query   people.Query
	job     session.Job
	body    kit.Slot
	outcome noticeSlot
	path    *kit.TextBox
}

// show starts the search, which may have to work out the whole file.
func (v *duplicatesView) show(source string, back func()) fyne.CanvasObject {
	v.query = people.Query{Source: source, Duplicates: true}
	v.body, v.outcome = kit.NewSlot(), newNoticeSlot()
	leave := kit.Button(kit.Plain, "Back to sources", "", back)
	head := kit.Row(look.Near, kit.Grow(1, kit.Paragraph("Duplicate customers of "+source, look.Title)), leave)
	v.find()
	return kit.Column(look.Gap, head, v.body.Container)
}

// duplicates are the first of those listed.
type duplicates struct {
	people.Listed
	first []*roster.Person
}

func (v *duplicatesView) find() {
	v.body.Set(kit.Paragraph("Looking for duplicates. The first time, this reads every record…", look.Quiet))
	query := v.query
	session.Run(v.session, &v.job, func(ctx context.Context, desk screenDesk) (found duplicates, err error) {
		found.Listed, err = roster.Visit(ctx, desk, query, func(person *roster.Person) {
			if len(found.first) < mostDuplicatesShown {
				found.first = append(found.first, person)
			}
		})
		return found, err
	}, v.draw)
}

func (v *duplicatesView) draw(found duplicates, err error) {
	if err != nil {
		v.body.Set(kit.Trouble("The duplicates can't be listed", err, tryAgain(v.find)))
		return
	}
	if found.People == 0 {
		v.body.Set(kit.Empty(look.Good, look.IconDone, "No duplicates were found",
			"Each customer of this source has one record there."))
		return
	}
	summary := fmt.Sprintf("Found %s.", found.Listed)
	if found.People > len(found.first) {
		summary += fmt.Sprintf(" The first %s are here, and the workbook has them all.", words.Number(len(found.first)))
	}
	v.path = kit.NewTextBox("A file's name")
	v.path.OnSubmitted = func(string) { v.save() }
	saving := kit.Row(look.Near, kit.NewText("File", look.Label), kit.Grow(1, v.path),
		kit.Button(kit.Primary, "Save workbook", "", v.save))
	rows := kit.Paged(len(found.first), func(place int) fyne.CanvasObject { return duplicateRows(found.first[place]) })
	v.body.Set(kit.Column(look.Gap,
		kit.Paragraph(summary, look.Body), saving, v.outcome.Container, kit.Ruled(duplicateTable.Head(), rows)))
	kit.Focus(v.path)
	source := strings.NewReplacer("/", "-", `\`, "-", ":", "-").Replace(v.query.Source)
	v.path.Replace(filepath.Join("~", "duplicates-"+source+time.Now().Format("-2006-01-02")+".xlsx"))
}

func duplicateRows(person *roster.Person) fyne.CanvasObject {
	rows := kit.Column(0)
	id := person.ID.String()
	shown := person.Records[:min(len(person.Records), kit.PageRows)]
	for _, r := range shown {
		born := words.ShortDate(r.Born)
		rows.Objects = append(rows.Objects, duplicateTable.TextRow(look.Body, id, r.ID, r.Name, born, r.TaxID, r.Address))
		id = ""
	}
	if more := len(person.Records) - len(shown); more > 0 {
		rows.Objects = append(rows.Objects, kit.NewText("The workbook has "+words.Number(more)+" more.", look.Caption))
	}
	return rows
}

func (v *duplicatesView) save() {
	if v.job.Busy() {
		return
	}
	query, path := v.query, shell.FullPath(v.path.Text)
	if _, err := sheet.FormatOf(path); err != nil {
		path += ".xlsx"
	}
	v.outcome.wait("Saving…", &v.job)
	session.Run(v.session, &v.job, func(ctx context.Context, desk screenDesk) (people.Listed, error) {
		if _, err := os.Lstat(path); err == nil {
			return people.Listed{}, fmt.Errorf("the name %s is taken; choose another", filepath.Base(path))
		}
		return roster.Save(ctx, desk, query, path)
	}, func(_ people.Listed, err error) {
		if err != nil {
			v.outcome.Set(kit.Failure("Not saved", err))
			return
		}
		v.outcome.Set(kit.Notice(look.Good, look.IconDone, "Saved "+shell.ShortPath(path)+", with tax IDs masked."))
	})
}
