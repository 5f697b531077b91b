package review

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"namesake/app"
	"namesake/app/casework/dossier"
	"namesake/app/casework/queue"
	"namesake/app/logs/inquiry"
	"namesake/app/people/links"
	"namesake/app/people/rings"
	"namesake/matching/answer"
	"namesake/matching/record"
	"namesake/matching/risk"
	"namesake/ui/kit"
	"namesake/ui/look"
	"namesake/ui/session/sessiontest"
)

// ringOf returns a ring whose applications and one customer share a phone.
func ringOf(id string, applications int) *rings.Ring {
	r := &rings.Ring{ID: id, Case: id, State: queue.Open, Banks: []string{"Pellam"}}
	phone := rings.Shared{Kind: links.Phone, Label: "404-555-0177", Customers: []int{0}}
	for i := range applications {
		member := queue.Member{Inquiry: fmt.Sprint(id, "-", i), Name: fmt.Sprintf("Zoë %s-%d.", id, i)}
		r.Applications = append(r.Applications, rings.Application{Member: member})
		phone.Applications = append(phone.Applications, i)
	}
	r.Customers = []rings.Customer{{Name: "Corwin Ashgrove", Records: []record.Ref{{Source: "Pellam", ID: "P1"}}}}
	r.Shared = []rings.Shared{phone}
	return r
}

// manyRings is a desk with a great many rings, or else an error.
type manyRings struct {
	*app.Desk
	err error
}

func (d manyRings) Rings(context.Context, rings.Query) (all []*rings.Ring, _ error) {
	for i := 0; i < 5000 && d.err == nil; i++ {
		all = append(all, ringOf(fmt.Sprint("r", i, "x"), 3))
	}
	return all, d.err
}

func inWindow(t *testing.T, build func() fyne.CanvasObject) {
	t.Helper()
	application := test.NewTempApp(t)
	application.Settings().SetTheme(look.Theme(look.Light))
	window := application.NewWindow("")
	window.SetContent(build())
	window.Resize(fyne.NewSize(900, 600))
}

func TestRingsAreNarrowedByAnyMemberAndKeepTheirPlaceWhenWorked(t *testing.T) {
	loop := sessiontest.StartOn(t, manyRings{Desk: app.OpenMemory()})
	l := &ringList{session: loop.Session, changed: func() {}}
	l.fetch(rings.Query{})
	loop.Next()
	for text, want := range map[string]int{"zoe R4321X": 1, "ashgrove": 5000, "555-0177 pellam": 5000, "Prewett": 0} {
		l.narrow(text)
		if len(l.shown) != want {
			t.Errorf("%q finds %d rings, want %d", text, len(l.shown), want)
		}
	}
	l.narrow("")
	closed := ringOf("r7x", 3)
	closed.State, closed.Outcome = queue.Closed, answer.Cleared
	l.update(closed)
	if l.placeOf("r7x") != 7 || l.shown[7].Ring != closed {
		t.Errorf("the ring is at %d, and shows as %q", l.placeOf("r7x"), l.shown[7].Standing())
	}
}

func TestRingsThatCannotBeReadAreNotCountedAsNone(t *testing.T) {
	loop := sessiontest.StartOn(t, manyRings{app.OpenMemory(), errors.New("the store is away")})
	var p *ringsPanel
	inWindow(t, func() fyne.CanvasObject {
		p = newRingsPanel(loop.Session, nil, func() {}, nil)
		return p.content
	})
	p.resume()
	loop.Until(func() bool { return !p.rings.job.Busy() })
	shown := test.RenderObjectToMarkup(kit.Sized(900, 600, kit.Panes(0, p.content, kit.Grow(1, p.nothing()))))
	if !strings.Contains(shown, "The rings cannot be read") || strings.Contains(shown, "0 rings") {
		t.Errorf("the screen shows:\n%s", shown)
	}
}

func TestEveryMemberOfALargeRingIsDrawnAndOpenedInASmallGraph(t *testing.T) {
	const applications = 500
	var opened dossier.Subject
	var p *ringPane
	inWindow(t, func() fyne.CanvasObject {
		p = newRingPane(func(subject dossier.Subject) { opened = subject })
		return p.content
	})
	r := ringOf("r", applications)
	p.set(r)
	for place, want := range map[int]dossier.Subject{
		0: {ID: "r-0"}, 321: {ID: "r-321"}, applications: {Record: r.Customers[0].Records[0]},
	} {
		p.members.Select(place)
		p.key(fyne.KeyReturn)
		if opened != want || len(p.view.Nodes) > drawnOfLarge {
			t.Errorf("member %d opens %+v, among %d nodes", place, opened, len(p.view.Nodes))
		}
		if phone := p.view.Nodes[1]; phone.Collapsed != applications+1 {
			t.Errorf("the phone is drawn as %+v", phone)
		}
	}
}

func TestTheCloseFormSaysWhetherAConcernCountsAsFraud(t *testing.T) {
	meansFraud := map[string]bool{risk.FraudClosure: true, risk.UnpaidClosure: false, risk.WatchlistHit: false}
	for code, isFraud := range meansFraud {
		file := &dossier.Dossier{Case: new(queue.Case), Inquiry: new(inquiry.Inquiry)}
		file.Inquiry.Answer.Flags = []answer.Flag{{Code: code, Level: answer.High}}
		if said := effectsOfClosing(file)[answer.Confirmed]; strings.Contains(said, "flag its identity") != isFraud {
			t.Errorf("of %s the form says %q", code, said)
		}
	}
}

func TestARingWithNoCaseIsNotWorkedInItsFirstApplications(t *testing.T) {
	r := ringOf("r", 3)
	r.Case = ""
	file := &dossier.Dossier{Case: &queue.Case{ID: "r-0"}, Ring: r}
	p := &filePanel{current: &openFile{file: file}, ring: r, readOnly: func() bool { return false }}
	if c := p.workable(); c != nil {
		t.Errorf("the ring would be worked in %+v", c)
	}
}
