package review

import (
	"context"
	"slices"
	"strings"

	"namesake/app/people/rings"
	"namesake/matching/normalise"
	"namesake/ui/session"
)

// ringList is the list of rings without its widgets. Reading it is audited and covers every ring, so it is read only
// when asked for, and a ring that is being worked keeps its place meanwhile.
type ringList struct {
	session *session.Session
	changed func()
	job     session.Job

	all []*listedRing
	err error
	// shown are those of all that have every word of the text.
	shown []*listedRing
	text  string
}

// listedRing is a ring, and the words that find it.
type listedRing struct {
	*rings.Ring
	words string
}

func newListedRing(r *rings.Ring) *listedRing {
	parts := slices.Clone(r.Banks)
	for i := range r.Applications {
		parts = append(parts, r.Applications[i].Name)
	}
	for i := range r.Customers {
		parts = append(parts, r.Customers[i].Name)
	}
	for i := range r.Shared {
		parts = append(parts, r.Shared[i].Label)
	}
	return &listedRing{r, normalise.Fold(strings.Join(parts, " "))}
}

func (l *ringList) fetch(query rings.Query) {
	session.Run(l.session, &l.job, func(ctx context.Context, desk screenDesk) ([]*listedRing, error) {
		found, err := desk.Rings(ctx, query)
		all := make([]*listedRing, len(found))
		for i, r := range found {
			all[i] = newListedRing(r)
		}
		return all, err
	}, func(all []*listedRing, err error) {
		l.all, l.err = all, err
		l.narrow(l.text)
		l.changed()
	})
}

func (l *ringList) forget() {
	l.job.Drop()
	l.all, l.shown, l.err = nil, nil, nil
}

func (l *ringList) narrow(text string) {
	sought := strings.Fields(normalise.Fold(text))
	l.text, l.shown = text, nil
	for _, r := range l.all {
		if !slices.ContainsFunc(sought, func(word string) bool { return !strings.Contains(r.words, word) }) {
			l.shown = append(l.shown, r)
		}
	}
}

// placeOf returns where a ring is among those shown, or -1.
func (l *ringList) placeOf(id string) int {
	return slices.IndexFunc(l.shown, func(r *listedRing) bool { return r.ID == id })
}

// update replaces a ring with a later reading of it.
func (l *ringList) update(r *rings.Ring) {
	for _, listed := range l.all {
		if listed.ID == r.ID {
			*listed = *newListedRing(r)
		}
	}
}
