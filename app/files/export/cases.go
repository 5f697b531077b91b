package export

import (
	"context"
	"io"
	"strings"
	"time"

	"namesake/app/casework/queue"
	"namesake/app/serve/access"
	"namesake/matching/answer"
	"namesake/matching/mask"
	"namesake/matching/words"
	"namesake/store"
)

type caseRow struct {
	ID          string   `parquet:"case_id"`
	Number      string   `parquet:"case_number"`
	Name        string   `parquet:"name"`
	Bank        string   `parquet:"bank,optional,dict"`
	Branch      string   `parquet:"branch,optional,dict"`
	Officer     string   `parquet:"officer,optional,dict"`
	Inquiry     string   `parquet:"inquiry_id,optional"`
	Source      string   `parquet:"source,optional"`
	Record      string   `parquet:"record_id,optional"`
	Worst       string   `parquet:"worst,dict"`
	Flags       []string `parquet:"flags,list"`
	Referred    bool     `parquet:"referred"`
	State       string   `parquet:"state,dict"`
	Owner       string   `parquet:"owner,optional,dict"`
	Due         *date    `parquet:"due,optional,date"`
	Overdue     bool     `parquet:"overdue"`
	WaitsUntil  *date    `parquet:"waits_until,optional,date"`
	Outcome     string   `parquet:"outcome,optional,dict"`
	At          instant  `parquet:"opened_at,timestamp(microsecond)"`
	TakenAt     instant  `parquet:"taken_at,optional,timestamp(microsecond)"`
	ClosedAt    instant  `parquet:"closed_at,optional,timestamp(microsecond)"`
	Links       []string `parquet:"linked_cases,list"`
	Attachments []string `parquet:"attachments,list"`
	Notes       string   `parquet:"notes,optional"`
	Masked      bool     `parquet:"masked"`
}

type caseLine struct {
	*queue.Case
	Masked bool `json:"masked,omitempty"`
}

func writeCases(ctx context.Context, s *store.Store, r Request, out io.Writer) (rows int, _ error) {
	reached := func(yield func(*queue.Case, error) bool) {
		for c, err := range queue.All(ctx, s) {
			if (err != nil || c.IsSeenBy(access.From(ctx))) && !yield(c, err) {
				return
			}
		}
	}
	return writeLines(r, out, reached, func(whole *queue.Case) (line[caseRow], error) {
		c, err := access.Shown(ctx, whole)
		if !r.Reveal {
			c = mask.ForExport(c)
		}
		return caseLine{c, !r.Reveal}, err
	})
}

func (l caseLine) when() time.Time { return l.At }

func (l caseLine) row() caseRow {
	row := caseRow{
		ID: l.ID, Number: answer.CaseNumber(l.ID), Name: l.Name, Bank: l.Bank, Branch: l.Branch, Officer: l.Officer,
		Inquiry: l.Inquiry, Source: l.Record.Source, Record: l.Record.ID, Worst: string(l.Worst), Flags: l.Flags,
		Referred: l.Referred, State: string(l.State), Owner: l.Owner, Due: dateOfDay(l.Due),
		Overdue: l.IsOverdue(time.Now()), Outcome: string(l.Outcome), At: instantOf(l.At), Links: l.LinkedCases(),
		Masked: l.Masked,
	}
	if l.Wanted != nil {
		row.WaitsUntil = dateOfDay(l.Wanted.Until)
	}
	for _, a := range l.Attachments {
		row.Attachments = append(row.Attachments, a.Name)
	}
	var notes []string
	for _, e := range l.History {
		switch e.Action {
		case queue.Take, queue.Assign, queue.Wait:
			if row.TakenAt == 0 {
				row.TakenAt = instantOf(e.At)
			}
		case queue.Close, queue.Corrected, queue.Withdrew:
			if l.State == queue.Closed && (e.Action == queue.Close || l.IsWithdrawn()) {
				row.ClosedAt = instantOf(e.At)
			}
		}
		if e.Note != "" {
			notes = append(notes, words.JoinWith(", ", e.At.UTC().Format(time.RFC3339), e.By, e.String())+"\n"+e.Note)
		}
	}
	row.Notes = strings.Join(notes, "\n\n")
	return row
}

// dateOfDay reads YYYY-MM-DD, and is nil for anything else.
func dateOfDay(day string) *date {
	at, err := time.Parse(time.DateOnly, day)
	if err != nil {
		return nil
	}
	return new(date(at.Unix() / secondsPerDay))
}
