// Package recall finds what the desk remembers of an applicant and some records: earlier applications,
// and dockets of decisions. Both are notes of one topic, so a check finds them in a single look.
package recall

import (
	"context"
	"crypto/sha256"
	"slices"
	"strings"
	"time"

	"namesake/matching/answer"
	"namesake/matching/keys"
	"namesake/matching/names"
	"namesake/matching/normalise"
	"namesake/matching/record"
	"namesake/matching/risk"
	"namesake/store"
	"namesake/store/stored"
)

const (
	topic             = "recall"
	applicationPrefix = "application/"
	// More notes than this under one key would make a check slow.
	mostNotes = 2000
	// An application is kept for twice the longest window that rules may set, so that a late one finds its neighbors.
	applicationLife = 366 * 24 * time.Hour
)

// Application is what is remembered of a check, to count it and to tell whose it was.
type Application struct {
	risk.Occasion
	Branch   string
	Inquiry  string
	Identity record.Identity
	// Records are a few of those that the applicant matched.
	Records []record.Ref
	// Case and Urgency are those of the case that the check needed, if any.
	Case    string
	Urgency int
	// Velocity is the level of that flag in the answer or, if it came later, in the case. It is empty for none.
	Velocity answer.Risk
}

// Found is what is remembered under some keys. It may be about other people.
type Found struct {
	Applications []*Application
	// Dockets are the names of values.
	Dockets []string
	// Names are those of all the notes.
	Names []string
	// Incomplete says that there was too much to read.
	Incomplete bool
}

// Find returns what is remembered under any of some keys.
func Find(ctx context.Context, s *store.Store, wanted []keys.Key) (Found, error) {
	return find(ctx, s, wanted, mostNotes, nil)
}

// FindNew returns the applications under some keys, except for the notes with some names.
// It reads further than Find, so that a look that was complete is still so with what has come since.
func FindNew(ctx context.Context, s *store.Store, wanted []keys.Key, known []string) ([]*Application, error) {
	found, err := find(ctx, s, wanted, 4*mostNotes, known)
	return found.Applications, err
}

func find(ctx context.Context, s *store.Store, wanted []keys.Key, limit int, except []string) (found Found, _ error) {
	notes, more, err := s.FindNotes(ctx, topic, wanted, limit, except...)
	if err != nil {
		return found, err
	}
	found.Incomplete = more
	for i := range notes {
		found.Names = append(found.Names, notes[i].Name)
		application, err := ApplicationIn(&notes[i])
		switch {
		case err != nil:
			return found, err
		case application != nil:
			found.Applications = append(found.Applications, application)
		default:
			found.Dockets = append(found.Dockets, notes[i].Name)
		}
	}
	return found, nil
}

// ApplicationIn returns the application that a note holds, or nil if it is another kind of note.
func ApplicationIn(note *store.Note) (*Application, error) {
	if !strings.HasPrefix(note.Name, applicationPrefix) {
		return nil, nil
	}
	var kept stored.Application
	err := stored.Decode(note.Body, &kept)
	made := &kept.Made
	return &Application{
		Occasion: risk.Occasion{At: made.At.Read(), Day: made.Day, Bank: made.Bank, Checked: made.Checked.Read()},
		Branch:   kept.Branch, Inquiry: kept.Inquiry, Identity: kept.Identity.Read(), Records: stored.ReadRefs(kept.Records),
		Case: kept.Case, Urgency: kept.Urgency, Velocity: answer.Risk(kept.Velocity),
	}, err
}

func (a *Application) encode() []byte {
	return stored.Encode(&stored.Application{
		Made:   stored.Occasion{At: stored.TimeOf(a.At), Day: a.Day, Bank: a.Bank, Checked: stored.TimeOf(a.Checked)},
		Branch: a.Branch, Inquiry: a.Inquiry, Identity: stored.IdentityOf(a.Identity), Records: stored.RefsOf(a.Records),
		Case: a.Case, Urgency: a.Urgency, Velocity: string(a.Velocity),
	})
}

// Keys returns the keys of the application's form and of its records.
func (a *Application) Keys() []keys.Key {
	under := FormKeys(new(normalise.Of(&a.Identity)))
	for _, ref := range a.Records {
		under = append(under, RecordKey(ref))
	}
	return under
}

// Note files an application, in place of one with the same form at the same bank on the same day.
func (a *Application) Note(form *normalise.Identity, under []keys.Key) store.Note {
	name := applicationPrefix + Fingerprint(form) + a.BankDay()
	expires := time.Now().Add(applicationLife)
	return store.Note{Topic: topic, Name: name, Keys: under, Body: a.encode(), Expires: expires}
}

// DocketNote files the name of a docket.
func DocketNote(name string, under []keys.Key) store.Note {
	return store.Note{Topic: topic, Name: name, Keys: under, Body: stored.Encode(stored.Mark{})}
}

// Fingerprint is the same for two forms that read the same. It changes with the normalizer, so nothing may be
// sought only by a name that holds it.
func Fingerprint(form *normalise.Identity) string {
	sum := sha256.Sum256(stored.Encode(form))
	return string(sum[:16])
}

// FormKeys picks, from the keys under which a form is sought, the few by which it is remembered.
// Two forms that could match share one of them, whatever small slip either has.
// Stores keep them, so a change here needs a new keys.Scheme.
func FormKeys(form *normalise.Identity) []keys.Key {
	var room [48]keys.Key
	picked := make([]keys.Key, 0, 12)
	for _, key := range keys.Sought(room[:0], form, names.Builtin(), 0) {
		switch key.Kind {
		case keys.TaxID, keys.Document, keys.BirthAndName, keys.StreetAndName:
		case keys.Phone, keys.Email:
			key.B = initial(form) // so that a call center's phone does not recall all of its callers
		case keys.NameSound:
			if len(form.Companies) == 0 {
				continue
			}
		default:
			continue
		}
		picked = append(picked, key)
	}
	if len(picked) == 0 {
		return append(picked, wholeFormKey(form))
	}
	return picked
}

// wholeFormKey is for a form with too little for any other, such as a name alone. It is made of what keys.Scheme
// covers, unlike Fingerprint, which a new field of the form would change.
func wholeFormKey(form *normalise.Identity) keys.Key {
	var whole []byte
	for _, key := range keys.Filed(nil, form) {
		whole = key.AppendBytes(whole)
	}
	for _, name := range form.Names { // one of a single word has no key
		whole = append(whole, name.Given+" "+strings.Join(name.Family, " ")...)
	}
	return keys.Key{Kind: keys.Subject, A: string(whole)}
}

func initial(form *normalise.Identity) string {
	if len(form.Names) == 0 || len(form.Names[0].Family) == 0 {
		return ""
	}
	return slices.Min(form.Names[0].Family)[:1]
}

// RecordKey is the key under which whatever concerns a record is filed.
func RecordKey(ref record.Ref) keys.Key {
	return keys.Key{Kind: keys.Subject, B: ref.Source, C: ref.ID}
}
