package identify

import (
	"context"
	"slices"

	"namesake/matching/answer"
	"namesake/matching/group"
	"namesake/matching/keys"
	"namesake/matching/record"
	"namesake/store"
)

// KeptTo returns a matcher that finds only one bank's records, so that what it says depends on no other's.
// With no bank it finds everyone's.
func (m *Matcher) KeptTo(bank string) *Matcher {
	kept := *m
	kept.bank = bank
	return &kept
}

// Bank returns the one that the matcher is kept to, if any.
func (m *Matcher) Bank() string { return m.bank }

// Sees reports whether the matcher may use what a bank has.
func (m *Matcher) Sees(bank string) bool { return m.bank == "" || m.bank == bank }

// Within returns a search that finds only one bank's records, or everyone's if none is named.
func Within(from store.Search, bank string) store.Search {
	if bank == "" {
		return from
	}
	return &ownSearch{Search: from, bank: bank, isOwn: map[store.Handle]bool{}}
}

type ownSearch struct {
	store.Search
	bank  string
	isOwn map[store.Handle]bool
}

// Find reads the records that it finds, since a handle does not say whose it is.
func (s *ownSearch) Find(ctx context.Context, wanted []keys.Key, limit int) ([]store.Posting, error) {
	postings, err := s.Search.Find(ctx, wanted, limit)
	if err != nil {
		return nil, err
	}
	var unread []store.Handle
	for _, posting := range postings {
		for _, handle := range posting.Handles {
			if _, isKnown := s.isOwn[handle]; !isKnown {
				unread, s.isOwn[handle] = append(unread, handle), false
			}
		}
	}
	records, err := s.Records(ctx, unread)
	if err != nil {
		return nil, err
	}
	for i, r := range records {
		s.isOwn[unread[i]] = r != nil && r.Source == s.bank
	}
	isAnothers := func(handle store.Handle) bool { return !s.isOwn[handle] }
	for i := range postings {
		postings[i].Handles = slices.DeleteFunc(slices.Clone(postings[i].Handles), isAnothers)
	}
	return postings, nil
}

// NoteOwnValues gives each field of an answer's candidates the value that a bank's own records have for it, where
// that agrees with the trace's applicant just as the field does. The answer may be an earlier one for that applicant.
func (m *Matcher) NoteOwnValues(t *Trace, a *answer.Answer, bank string) {
	for i := range a.Candidates {
		c := &a.Candidates[i]
		own := Trace{Input: group.Input{Applicant: t.Applicant}, Comparer: t.Comparer, asOf: t.asOf}
		for j := range c.Records {
			if c.Records[j].Source == bank {
				own.Records = append(own.Records, t.Read(t.unmasked(c.Records[j].Record)))
			}
		}
		if len(own.Records) == 0 {
			continue
		}
		own.People = group.People(&own.Input, &own.Comparer, m.scorer)
		for _, field := range m.Explain(&own, &own.People[0]).Fields {
			isAlike := func(f answer.Field) bool { return f.Field == field.Field && f.Level == field.Level }
			if place := slices.IndexFunc(c.Fields, isAlike); place >= 0 {
				c.Fields[place].OwnValue = field.OnFile
			}
		}
	}
}

// unmasked gives an answer's record its whole tax ID again, if the trace has it.
func (t *Trace) unmasked(shown record.Record) *record.Record {
	if place, found := t.Place(shown.Ref()); found {
		if whole := t.Records[place].Written.TaxID; record.MaskTaxID(whole) == shown.TaxID {
			shown.TaxID = whole
		}
	}
	return &shown
}
