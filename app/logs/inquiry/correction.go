package inquiry

import (
	"context"
	"iter"
	"strings"
	"time"

	"namesake/matching/keys"
	"namesake/store"
	"namesake/store/stored"
)

// CorrectionSpace starts the name of each correction's value. The mistake's ID follows.
const CorrectionSpace = "correction/"

// Correction says what replaced a check that was a mistake. The log itself is never changed.
type Correction struct {
	Mistake string
	// Inquiry is the ID of the check that replaced it. It is empty unless that has been logged.
	Inquiry string
	// At is when that was, or else when a desk began to correct the mistake, if one has.
	At time.Time
	By string
	// Name and Case are those of the check that replaced it.
	Name, Case string
	// Retracted are the numbers, contacts and addresses that only the mistake gave.
	Retracted []keys.Key
	Version   store.Version
}

// CorrectionOf returns what is known of an inquiry's correction, which may be nothing.
func CorrectionOf(ctx context.Context, s *store.Store, id string) (*Correction, error) {
	value, err := s.Value(ctx, CorrectionSpace+id)
	if err != nil || value.Version == store.Absent {
		return &Correction{Mistake: id}, err
	}
	return correctionFrom(value)
}

// AllCorrections yields every correction, made or only begun.
func AllCorrections(ctx context.Context, s *store.Store) iter.Seq2[*Correction, error] {
	return store.Converted(s.Values(ctx, CorrectionSpace), correctionFrom)
}

// IsUnderWay reports whether a desk is correcting the mistake just now. One that died doing so holds it up briefly.
func (c *Correction) IsUnderWay() bool {
	return c.Inquiry == "" && time.Since(c.At).Abs() < time.Minute
}

func correctionFrom(value store.Value) (*Correction, error) {
	var kept stored.Correction
	err := stored.Decode(value.Body, &kept)
	retracted := stored.Each(kept.Retracted, func(k stored.SearchKey) keys.Key {
		return keys.Key{Kind: keys.Kind(k.Kind), A: k.A, B: k.B, C: k.C}
	})
	return &Correction{
		Mistake: strings.TrimPrefix(value.Name, CorrectionSpace), Inquiry: kept.Inquiry, At: kept.At.Read(), By: kept.By,
		Name: kept.Name, Case: kept.Case, Retracted: retracted, Version: value.Version,
	}, err
}

// Swap returns the write that stores the correction, provided that nobody else has since it was read.
func (c *Correction) Swap() store.Swap {
	retracted := stored.Each(c.Retracted, func(k keys.Key) stored.SearchKey {
		return stored.SearchKey{Kind: int(k.Kind), A: k.A, B: k.B, C: k.C}
	})
	swap := c.Removal()
	swap.Body = stored.Encode(&stored.Correction{
		Inquiry: c.Inquiry, At: stored.TimeOf(c.At), By: c.By, Name: c.Name, Case: c.Case, Retracted: retracted,
	})
	return swap
}

// Removal is Swap for removing the correction.
func (c *Correction) Removal() store.Swap {
	return store.Swap{Name: CorrectionSpace + c.Mistake, Old: c.Version}
}
