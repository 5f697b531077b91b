package retention

import "time"

// matter is what decides how long a check, its case, its decisions and their audit events are kept.
type matter struct {
	// latest is when the last thing was done about it.
	latest    time.Time
	open, hit bool
	// joined is set once it has turned out to be part of another.
	joined *matter
}

func (m *matter) add(other matter) {
	if other.latest.After(m.latest) {
		m.latest = other.latest
	}
	m.open, m.hit = m.open || other.open, m.hit || other.hit
}

// matters finds a matter by the ID of any of its inquiries, cases or decisions.
type matters map[string]*matter

// find returns nil for an ID that is part of none.
func (all matters) find(id string) *matter {
	m := all[id]
	for m != nil && m.joined != nil {
		m = m.joined
	}
	return m
}

// add makes some IDs, of which any may be empty, one matter, of which something more is known.
func (all matters) add(known matter, ids ...string) {
	var whole *matter
	for _, id := range ids {
		switch part := all.find(id); {
		case part == nil || part == whole:
		case whole == nil:
			whole = part
		default:
			whole.add(*part)
			part.joined = whole
		}
	}
	if whole == nil {
		whole = new(matter)
	}
	whole.add(known)
	for _, id := range ids {
		if id != "" {
			all[id] = whole
		}
	}
}
