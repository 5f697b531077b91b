package data

import (
	"fmt"
	"strings"

	"fyne.io/fyne/v2"

	"namesake/app"
	"namesake/matching/words"
	"namesake/ui/kit"
	"namesake/ui/look"
	"namesake/ui/session"
)

// Where a cluster's checks are answered.
const (
	fromCluster = iota
	fromEither
	fromReplica
)

var modeHints = [...]string{
	fromCluster: "Nothing is kept on this computer. Checks fail while the cluster cannot be reached.",
	fromEither:  "The cluster answers. A sealed replica on this computer stands in while it cannot be reached.",
	fromReplica: "The quickest checks, about a second behind the cluster. Loads and decisions are refused.",
}

// clusterChoices are the chooser's rows that appear when a cluster's address is typed.
type clusterChoices struct {
	passwordRow, modeRow fyne.CanvasObject
	password             *kit.TextBox
	mode                 int
	// started holds any replica that was named when the window opened.
	started app.StoreOptions
}

func newClusterChoices(options app.StoreOptions) *clusterChoices {
	c := &clusterChoices{password: kit.NewTextBox("Kept in the system keyring"), started: options}
	c.password.Password = true
	if options.Replica != "" {
		c.mode = fromEither
		if options.FromReplica {
			c.mode = fromReplica
		}
	}
	hint := kit.NewSlot()
	explain := func() { hint.Set(kit.Paragraph(modeHints[c.mode], look.Caption)) }
	c.passwordRow = kit.Labelled("Password", c.password)
	c.modeRow = kit.Labelled("Answer from", kit.Column(look.Tight,
		kit.Row(0, kit.Segments([]string{"Cluster", "Either", "Replica"}, &c.mode, explain)), hint.Container))
	explain()
	c.showFor(options.Location)
	return c
}

func (c *clusterChoices) showFor(location string) {
	isCluster := app.IsCluster(strings.TrimSpace(location))
	kit.Show(c.modeRow, isCluster)
	kit.Show(c.passwordRow, isCluster && strings.Contains(location, "@"))
}

func (c *clusterChoices) addTo(options app.StoreOptions) app.StoreOptions {
	if c.mode == fromCluster || !app.IsCluster(options.Location) {
		return options
	}
	options.Replica, options.FromReplica = c.started.Replica, c.mode == fromReplica
	if options.Replica == "" || options.Location != c.started.Location {
		options.Replica, _ = app.DefaultReplica(options.Location) // opening reports what is wrong with an address
	}
	return options
}

// replicaCard says how the store's replica stands, if it has one.
func replicaCard(s *session.Session) fyne.CanvasObject {
	card := kit.NewSlot()
	s.OnStatus(func() {
		r := s.Status.Replica
		if r == nil || s.Err != nil {
			card.Set()
			return
		}
		badge := kit.Badge("Following", look.IconDone, look.Good)
		var rows []fyne.CanvasObject
		line := "Synced " + r.Age()
		if r.Synced.IsZero() {
			line = "It can answer once it has finished copying"
		}
		switch {
		case !r.Following:
			badge = kit.Badge("Not following", look.IconClock, look.Caution)
			rows = append(rows, kit.Paragraph("To keep it up to date, open "+r.Cluster+" below.", look.Caption))
		case r.Trouble != "":
			badge = kit.Badge("Not syncing", look.IconWarning, look.Caution)
			rows = append(rows, kit.Paragraph(words.Capital(r.Trouble), look.Caption).Lines(3))
		case r.Copied < 1 || r.Synced.IsZero():
			badge = kit.Badge(fmt.Sprintf("Copying, %.0f%%", 100*r.Copied), look.IconClock, look.Info)
			rows = append(rows, kit.Progress(r.Copied))
		}
		if r.Unsent > 0 {
			line = words.Join(line, words.Number(r.Unsent)+" waiting to be sent")
		}
		rows = append([]fyne.CanvasObject{kit.Paragraph(line, look.Body)}, rows...)
		card.Set(kit.Card(kit.Header("Replica", badge), kit.Column(look.Tight, rows...)))
	})
	return card.Container
}
