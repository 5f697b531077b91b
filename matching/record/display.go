package record

import (
	"namesake/matching/words"
)

// String returns the name as one line.
func (n Name) String() string {
	if n.Full != "" {
		return words.JoinWith(" ", n.Full, n.Suffix)
	}
	return words.JoinWith(" ", n.First, n.Middle, n.Last, n.Suffix)
}

// String returns the address as one line.
func (a Address) String() string {
	return words.JoinWith(", ", a.Line, a.City, words.JoinWith(" ", a.State, a.ZIP))
}

// Title returns the first company or name, or "" where there is neither.
func (id *Identity) Title() string {
	switch {
	case len(id.Companies) > 0:
		return id.Companies[0]
	case len(id.Names) > 0:
		return id.Names[0].String()
	}
	return ""
}
