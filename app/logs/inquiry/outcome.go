package inquiry

import (
	"context"
	"iter"
	"strings"
	"time"

	"namesake/store"
	"namesake/store/stored"
)

const outcomeSpace = "outcome/"

// Outcome is what a bank did with an application.
type Outcome string

// The outcomes.
const (
	Opened    Outcome = "opened"
	Declined  Outcome = "declined"
	Withdrawn Outcome = "withdrawn"
	InError   Outcome = "error"
)

// Outcomes lists every outcome.
var Outcomes = []Outcome{Opened, Declined, Withdrawn, InError}

// String returns the outcome in words.
func (o Outcome) String() string {
	return map[Outcome]string{
		Opened: "Account opened", Declined: "Declined", Withdrawn: "Applicant withdrew", InError: "Entered in error",
	}[o]
}

// OutcomeReport is an outcome as someone recorded it.
type OutcomeReport struct {
	Outcome Outcome   `json:"outcome"`
	At      time.Time `json:"at"`
	By      string    `json:"by"`
}

// OutcomeHistory is all that has been recorded of one application's outcome. A correction takes over its mistake's.
type OutcomeHistory struct {
	Inquiry string
	Bank    string
	// Reports are oldest first. The last one stands.
	Reports []OutcomeReport
	// InCase are the IDs of later checks that have an outcome, and belong to the case that this check opened.
	InCase  []string
	Version store.Version
}

// Latest returns the report that stands, which is zero if there is none.
func (h *OutcomeHistory) Latest() OutcomeReport {
	if len(h.Reports) == 0 {
		return OutcomeReport{}
	}
	return h.Reports[len(h.Reports)-1]
}

// OutcomeOf returns the history of an inquiry's outcome, which may have no reports.
func OutcomeOf(ctx context.Context, s *store.Store, id string) (*OutcomeHistory, error) {
	value, err := s.Value(ctx, outcomeSpace+id)
	if err != nil || value.Version == store.Absent {
		return &OutcomeHistory{Inquiry: id}, err
	}
	return outcomeFrom(value)
}

// AllOutcomes yields every history that is kept, in the order of the inquiries' IDs.
func AllOutcomes(ctx context.Context, s *store.Store) iter.Seq2[*OutcomeHistory, error] {
	return store.Converted(s.Values(ctx, outcomeSpace), outcomeFrom)
}

func outcomeFrom(value store.Value) (*OutcomeHistory, error) {
	var kept stored.OutcomeHistory
	err := stored.Decode(value.Body, &kept)
	reports := stored.Each(kept.Reports, func(r stored.OutcomeReport) OutcomeReport {
		return OutcomeReport{Outcome: Outcome(r.Outcome), At: r.At.Read(), By: r.By}
	})
	return &OutcomeHistory{
		Inquiry: strings.TrimPrefix(value.Name, outcomeSpace), Bank: kept.Bank, Reports: reports, InCase: kept.InCase,
		Version: value.Version,
	}, err
}

// Swap returns the write that stores the history, provided that nobody else has since it was read.
func (h *OutcomeHistory) Swap() store.Swap {
	reports := stored.Each(h.Reports, func(r OutcomeReport) stored.OutcomeReport {
		return stored.OutcomeReport{Outcome: string(r.Outcome), At: stored.TimeOf(r.At), By: r.By}
	})
	swap := h.Removal()
	swap.Body = stored.Encode(&stored.OutcomeHistory{Bank: h.Bank, Reports: reports, InCase: h.InCase})
	return swap
}

// Removal is Swap for removing the history.
func (h *OutcomeHistory) Removal() store.Swap {
	return store.Swap{Name: outcomeSpace + h.Inquiry, Old: h.Version}
}
