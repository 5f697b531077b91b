// Package looks finds who was shown a person's records in the last year, and why.
//
// The inquiry log and the audit trail hold the looks. An index of notes follows them, so a check writes nothing more,
// no entry is read twice, and what an earlier release or an offline desk logged is found like the rest.
package looks

import (
	"cmp"
	"context"
	"slices"
	"time"

	"namesake/app/casework/recall"
	"namesake/app/onfile/sources"
	"namesake/app/rights/purpose"
	"namesake/matching/record"
	"namesake/store"
	"namesake/store/stored"
)

// Topic is that of the index's notes. Their keys depend on no scheme.
const Topic = "look"

const life = 366 * 24 * time.Hour

// Kind says how a record came to be seen. Stores keep these words.
type Kind string

const (
	// Matched records were those of a check's applicant.
	Matched Kind = "matched"
	// Possible records were shown to a check as perhaps its applicant's.
	Possible Kind = "possible"
	// Practice records were shown, in either way, to a practice check.
	Practice Kind = "practice"
	// Opened records were seen without a new check: in a search, a dossier or an earlier answer.
	Opened Kind = "opened"
)

// Look is a time that someone was shown a record.
type Look struct {
	At time.Time
	// Bank is empty for the agency's own staff.
	Bank    string
	Purpose purpose.Purpose
	Kind    Kind
	// Inquiry is the ID of the check whose answer showed the record, if one did.
	Inquiry string
}

// Since returns the start of the year that is reported.
func Since() time.Time { return time.Now().AddDate(-1, 0, 0) }

// At returns the last year's looks at a record, under its source's former names too, oldest first.
// Call CatchUp first.
func At(ctx context.Context, s *store.Store, ref record.Ref) (found []Look, _ error) {
	const everyOne = 1 << 24
	formerly, err := sources.NewCatalog(s).FormerNames(ctx)
	if err != nil {
		return nil, err
	}
	query := store.NoteQuery{Topic: Topic, Limit: everyOne}
	for _, source := range append(formerly[ref.Source], ref.Source) {
		query.Keys = append(query.Keys, recall.RecordKey(record.Ref{Source: source, ID: ref.ID}))
	}
	notes, _, err := s.FindNotes(ctx, query)
	if err != nil {
		return nil, err
	}
	since := Since()
	for i := range notes {
		var kept stored.Look
		if err := stored.Decode(notes[i].Body, &kept); err != nil {
			return nil, err
		}
		if at := kept.At.Read(); !at.Before(since) {
			found = append(found, Look{at, kept.Bank, purpose.Purpose(kept.Purpose), Kind(kept.Kind), kept.Inquiry})
		}
	}
	slices.SortFunc(found, func(a, b Look) int { return cmp.Or(a.At.Compare(b.At), cmp.Compare(a.Kind, b.Kind)) })
	return found, nil
}

// notes files a look under some records. With none, there is nothing to file.
func (l Look) notes(entry *store.LogEntry, refs []record.Ref) []store.Note {
	if len(refs) == 0 {
		return nil
	}
	kept := stored.Look{
		At: stored.TimeOf(l.At), Bank: l.Bank, Purpose: string(l.Purpose), Kind: string(l.Kind), Inquiry: l.Inquiry,
	}
	return []store.Note{{
		Topic: Topic, Name: entry.ID.String() + "/" + kept.Kind, Keys: stored.Each(refs, recall.RecordKey),
		Body: stored.Encode(&kept), Expires: l.At.Add(life),
	}}
}
