package ui

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2/theme"

	"namesake/app"
	"namesake/app/casework/dossier"
	"namesake/app/casework/queue"
	"namesake/app/logs/caller"
	"namesake/app/people/links"
	"namesake/matching/record"
	"namesake/matching/risk"
	"namesake/ui/look"
	"namesake/ui/windowtest"
)

// BenchmarkDesk times each action of Check and Review, from its key to the display's last change, on a copy of
// -trial's store.
func BenchmarkDesk(b *testing.B) {
	if *trial == "" {
		b.Skip("name a folder with -trial")
	}
	options := windowtest.Options{Store: copyOfTrial(b)}
	applicants, linked, node := deskWork(b, options.Store)

	var actions []string
	times := map[string][]time.Duration{}
	note := func(action string, took time.Duration) {
		times[action] = append(times[action], took)
		if len(times[action]) == 1 {
			actions = append(actions, action)
		}
	}
	first := windowtest.Launch(b, options)
	note("start", first.Painted(barX, barY, colour(look.Card, theme.VariantLight)).Sub(first.Started))
	first.Close()

	w := windowtest.Open(b, options)
	w.See("Local store")
	timed := func(action, key string, texts ...string) { note(action, w.TimeToSettle(key, texts...)) }
	enter := func(action, text string, texts ...string) {
		w.Type(text)
		time.Sleep(200 * time.Millisecond)
		timed(action, "Return", texts...)
	}
	for i, id := range applicants {
		w.Press("Escape")
		enter("check", id.Title()+"\t"+id.BirthDate+"\t"+id.TaxID, "likely to be this person's details")
		if i < 3 {
			timed("pick a candidate", "Down")
		}
	}
	save := func(action, key string) {
		w.TimeToSettle(key, "Save as a PDF")
		timed(action, "Return", "is saved")
		w.Press("Escape")
	}
	save("print", "ctrl+p")

	timed("open the queue", keyOf("Review"), "Compare")
	for range 5 {
		timed("open a case", "Down")
	}
	for range 3 {
		w.TimeToSettle("u", "Why, for the record")
		timed("decide", "Return", "Decided:")
		timed("undo", "z", "Undone:")
	}
	save("save the evidence", "p")
	w.Press("ctrl+f")
	w.Type(linked)
	w.TimeToSettle("Shift_L")
	w.TimeToSettle("Down")
	timed("draw the graph", "3", "Drag to move")
	w.TimeToSettle("Right")
	for range node {
		w.Press("Right")
	}
	w.TimeToSettle("Shift_L")
	collapsed := w.See("Fit")
	timed("expand the graph", "Return")
	if w.See("Fit") == collapsed {
		b.Fatal("the graph did not expand")
	}
	w.Press("1", "Escape", "ctrl+f", "Tab", "Tab")
	w.TimeToSettle("Shift_L")
	for range 3 {
		timed("filter", "Right")
	}
	search := func(action, text string) {
		w.Press("ctrl+f", "ctrl+a")
		enter(action, text, "found")
	}
	search("search by a tax ID", applicants[0].TaxID)
	for _, name := range []string{"James Smith", "Maria Garcia", "John Lee"} {
		search("search by a common name", name)
	}
	for _, action := range actions {
		all := slices.Sorted(slices.Values(times[action]))
		median, worst := all[len(all)/2].Milliseconds(), all[len(all)-1].Milliseconds()
		fmt.Printf("%-24s %2d times: median %4d ms, worst %4d ms\n", action, len(all), median, worst)
	}
}

// deskWork returns some applicants who have several candidates, and the name on a case and a node of its graph
// that expands.
func deskWork(b *testing.B, options app.StoreOptions) (applicants []record.Identity, linked string, node int) {
	b.Helper()
	ctx := caller.With(b.Context(), caller.Product)
	desk, err := app.Open(ctx, options)
	must(b, err)
	defer func() { must(b, desk.Close()) }()
	page, err := desk.Queue(ctx, queue.Query{Limit: 1000})
	must(b, err)
	for _, c := range page.Cases {
		subject := dossier.Subject{ID: c.ID}
		if len(applicants) < 9 {
			file, err := desk.Dossier(ctx, subject)
			must(b, err)
			id := file.Identity
			complete := len(id.Names) > 0 && id.BirthDate != "" && strings.HasPrefix(id.TaxID, "*")
			if complete && len(file.Now.Candidates) > 1 {
				id.TaxID, err = desk.Reveal(ctx, subject)
				must(b, err)
				applicants = append(applicants, id)
			}
		}
		if linked == "" && slices.Contains(c.Flags, risk.CrowdedContact) {
			graph, err := desk.Links(ctx, subject, nil)
			must(b, err)
			namesakes, err := desk.Queue(ctx, queue.Query{Name: c.Name})
			must(b, err)
			node = slices.IndexFunc(graph.Nodes, func(n links.Node) bool { return n.More })
			if node >= 0 && namesakes.Total == 1 {
				linked = c.Name
			}
		}
	}
	if linked == "" {
		b.Fatal("no case has a graph that expands")
	}
	return applicants, linked, node
}
