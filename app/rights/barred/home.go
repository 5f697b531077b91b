package barred

import (
	"slices"

	"namesake/store/stored"
)

// Move is a renaming or a merging of sources, or the undoing of one.
type Move struct {
	// Load is its ID in the history of loads.
	Load          string
	From          []string
	Into          string
	Merge, Undone bool
}

// Home is the source of a record that may no longer be on file, and so cannot be followed as records are.
type Home stored.Home

// Follow reports whether a move concerns the source. It is safe to repeat.
func (h *Home) Follow(move Move) bool {
	if !move.Undone {
		if !slices.Contains(move.From, h.Source) {
			return false
		}
		h.Former, h.Source = append(h.Former, stored.FormerName{Name: h.Source, Load: move.Load}), move.Into
		return true
	}
	if h.Source != move.Into {
		return false
	}
	place := slices.IndexFunc(h.Former, func(former stored.FormerName) bool { return former.Load == move.Load })
	switch {
	case place >= 0:
		h.Source = h.Former[place].Name
	case !move.Merge:
		h.Source = move.From[0]
	}
	for _, name := range append([]string{move.Into}, move.From...) {
		if !slices.Contains(h.names(), name) {
			h.Former = append(h.Former, stored.FormerName{Name: name})
		}
	}
	return true
}

// names returns the present name, and then each former one once.
func (h *Home) names() []string {
	names := []string{h.Source}
	for _, former := range h.Former {
		if !slices.Contains(names, former.Name) {
			names = append(names, former.Name)
		}
	}
	return names
}
