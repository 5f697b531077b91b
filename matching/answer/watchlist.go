package answer

import (
	"fmt"
	"slices"
	"strings"

	"namesake/matching/words"
)

// Screening is what the watchlists say of an applicant.
type Screening struct {
	Status ScreeningStatus `json:"status"`
	// Lists are those that the store holds.
	Lists []Watchlist `json:"lists,omitempty"`
	// Hits are closest first.
	Hits []Hit `json:"hits,omitempty"`
	// Cleared would be hits, had a person not decided that they are someone else.
	Cleared []Hit `json:"cleared,omitempty"`
}

// ScreeningStatus sums up a screening.
type ScreeningStatus string

// An applicant is NotScreened where the store has no watchlist, or the form has no name.
const (
	NotScreened ScreeningStatus = "not screened"
	NoHit       ScreeningStatus = "no hit"
	HasHits     ScreeningStatus = "hit"
)

// Watchlist describes one edition of a list.
type Watchlist struct {
	// Name stays the same from edition to edition.
	Name string `json:"name"`
	// Date is the edition's day, as 2021-07-23. It is empty if nobody has said which that is.
	Date    string `json:"date"`
	Entries int    `json:"entries"`
	// Loaded is the day on which an undated edition was loaded.
	Loaded string `json:"loaded,omitempty"`
}

// Hit is a watchlist entry that the applicant may be.
type Hit struct {
	// EntryID is the list's name and the entry's ID there, as OFAC SDN/7494. It outlives an edition.
	EntryID string `json:"entry_id"`
	List    string `json:"list"`
	// Name is the entry's main name, and Matched the name, alias or ID number that raised the hit.
	Name       string   `json:"name"`
	Matched    string   `json:"matched"`
	Programmes []string `json:"programmes,omitempty"`
	Born       []string `json:"dob,omitempty"`
	Addresses  []string `json:"addresses,omitempty"`
	Remarks    string   `json:"remarks,omitempty"`
	// Score runs from 0 to 1, and is the sum of the weights of Fields.
	Score float64 `json:"score"`
	// Fields has a row for each word of the two names, then for whatever supports them.
	Fields []Field `json:"fields"`
	// Decision is what cleared the hit, if anything did.
	Decision *DecisionSummary `json:"decision,omitempty"`
}

// Clear sets aside the hits on entries that were decided, by their IDs, not to be the applicant.
func (s *Screening) Clear(decided map[string]*DecisionSummary) {
	s.Hits = slices.DeleteFunc(s.Hits, func(hit Hit) bool {
		hit.Decision = decided[hit.EntryID]
		if hit.Decision != nil {
			s.Cleared = append(s.Cleared, hit)
		}
		return hit.Decision != nil
	})
	if len(s.Cleared) > 0 && len(s.Hits) == 0 {
		s.Status = NoHit
	}
}

// HasHitOn reports whether an entry, by its ID, is among the hits.
func (s *Screening) HasHitOn(entryID string) bool {
	return slices.ContainsFunc(s.Hits, func(hit Hit) bool { return hit.EntryID == entryID })
}

// Listing says in a line where the entry is listed, and under which name it was hit.
func (h *Hit) Listing() string {
	parts := []string{"Entry " + strings.TrimPrefix(h.EntryID, h.List+"/") + " on " + h.List}
	if len(h.Programmes) > 0 {
		parts = append(parts, "program "+strings.Join(h.Programmes, ", "))
	}
	if len(h.Born) > 0 {
		born := make([]string, len(h.Born))
		for i, listed := range h.Born {
			born[i] = words.ShortDate(listed)
		}
		parts = append(parts, "born "+strings.Join(born, " or "))
	}
	if h.Matched != h.Name {
		parts = append(parts, "matched on "+h.Matched)
	}
	return strings.Join(parts, " · ")
}

// Breakdown returns the hit's arithmetic as a candidate's, so that the two are shown alike.
func (h *Hit) Breakdown() *Candidate {
	return &Candidate{Unit: Points, Score: h.Score, Fields: h.Fields}
}

// String names the edition: OFAC SDN of July 23, 2021.
func (w Watchlist) String() string {
	if w.Date == "" {
		return w.Name + " (" + w.Day() + ")"
	}
	return w.Name + " of " + w.Day()
}

// Day is the edition's date in words, or says that it has none.
func (w Watchlist) Day() string {
	if w.Date == "" {
		return words.JoinWith(", ", "undated", words.Labelled("loaded", words.Date(w.Loaded)))
	}
	return words.Date(w.Date)
}

// String says what was screened, and with what result.
func (s Screening) String() string {
	said := []string{s.result()}
	for _, hit := range s.Cleared {
		said = append(said, fmt.Sprintf("Not %s, as %s decided on %s.", hit.Name, hit.Decision.By, hit.Decision.Day()))
	}
	return strings.Join(said, " ")
}

func (s Screening) result() string {
	editions := make([]string, len(s.Lists))
	for i, list := range s.Lists {
		editions[i] = list.String()
	}
	against := "Screened against " + words.List(editions)
	switch {
	case len(s.Lists) == 0:
		return "Not screened: no watchlist is loaded."
	case s.Status == NotScreened:
		return "Not screened: the watchlist needs a name."
	case len(s.Hits) == 0 && s.Status == HasHits:
		return against + ": a hit, which an investigator can see."
	case len(s.Hits) == 0:
		return against + ": no hit."
	case len(s.Hits) == 1:
		return against + ": 1 hit."
	}
	return fmt.Sprintf("%s: %d hits.", against, len(s.Hits))
}
