// Package refresh downloads watchlists from their URLs: for the first time, when asked again, and on a schedule.
//
// A download that is not taken leaves the old edition in force, and its cause in the list's origin.
package refresh

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"namesake/app/files/download"
	"namesake/app/files/intake"
	"namesake/app/files/lists"
	"namesake/app/onfile/sources"
	"namesake/app/onfile/watchlists"
	"namesake/app/onfile/watchlists/origins"
	"namesake/matching/answer"
	"namesake/matching/record"
	"namesake/matching/words"
	"namesake/store"
	"namesake/store/stored"
)

// longestFailure bounds what is kept of an error, which may quote whatever a server sent.
const longestFailure = 500

// URLRequest names a list by its URL.
type URLRequest struct {
	URL string `json:"url"`
	// Name is for a list that should not have its usual one.
	Name string `json:"name,omitempty"`
	// Date is the day of this one edition, if its file states none.
	Date time.Time `json:"date,omitzero"`
	// Profile and Sheet say how to read the file, now and at each refresh.
	Profile      intake.Profile `json:"profile,omitzero"`
	Sheet        string         `json:"sheet,omitempty"`
	AcceptShrink bool           `json:"accept_shrink,omitempty"`
}

// Request asks for lists to be downloaded again.
type Request struct {
	// Names are empty for every list that has a URL.
	Names []string `json:"names,omitempty"`
	// AcceptShrink needs Names. It accepts the size that was refused last, or any size if none was.
	AcceptShrink bool `json:"accept_shrink,omitempty"`
}

// Result is what became of one download.
type Result struct {
	Name    string  `json:"name"`
	Outcome Outcome `json:"outcome"`
	// Edition is the one now in force, unless the download failed, and then Error says why.
	Edition answer.Watchlist `json:"edition,omitzero"`
	Error   string           `json:"error,omitempty"`
	// Notices say what screening cannot use of a new edition.
	Notices []string `json:"notices,omitempty"`
}

// Outcome sums up a download.
type Outcome string

// The outcomes.
const (
	Replaced  Outcome = "replaced"
	Unchanged Outcome = "unchanged"
	Failed    Outcome = "failed"
)

// FromURL puts the list at a URL in force, and remembers the URL. A download that fails is an error.
func FromURL(ctx context.Context, s *store.Store, request *URLRequest) (Result, error) {
	if err := errors.Join(origins.CheckName(request.Name), request.Profile.Check()); err != nil {
		return Result{}, err
	}
	all, err := origins.Read(ctx, s)
	if err != nil && !errors.Is(err, store.ErrDamaged) {
		return Result{}, err
	}
	a := attempt{store: s, date: request.Date, acceptShrink: request.AcceptShrink, setsOrigin: true}
	a.origin = stored.Origin{
		URL: strings.TrimSpace(request.URL), GivenName: request.Name,
		Profile: sources.StoredProfile(request.Profile), Sheet: request.Sheet,
	}
	// The same command may run every night, and then its failures are those of a refresh.
	for _, known := range all.Lists {
		if known.URL == a.origin.URL && known.GivenName == request.Name {
			a.origin.Name, a.origin.ShrunkTo = known.Name, known.ShrunkTo
		}
	}
	result, err := a.run(ctx)
	switch {
	case err != nil || result.Outcome != Failed:
		return result, err
	case a.shrink != nil:
		return Result{}, a.shrink
	}
	return Result{}, errors.New(result.Error)
}

// Now downloads lists again. One that fails does not stop the others, and is no error but a result.
func Now(ctx context.Context, s *store.Store, request Request) ([]Result, error) {
	if request.AcceptShrink && len(request.Names) == 0 {
		return nil, errors.New("name the list whose shrinking you accept")
	}
	chosen, err := choose(ctx, s, request.Names)
	if err != nil {
		return nil, err
	}
	results := []Result{}
	for _, origin := range chosen {
		a := attempt{store: s, origin: origin, acceptShrink: request.AcceptShrink}
		result, err := a.run(ctx)
		if err != nil {
			return nil, err
		}
		results = append(results, result)
	}
	return results, nil
}

func choose(ctx context.Context, s *store.Store, names []string) (chosen []stored.Origin, _ error) {
	all, err := origins.Read(ctx, s)
	if err != nil || len(names) == 0 {
		return all.Lists, err
	}
	for _, name := range names {
		if err := origins.CheckName(name); err != nil {
			return nil, err
		}
		origin := origins.Find(&all, name)
		if origin == nil {
			return nil, fmt.Errorf("%w named %q that was loaded from a URL", watchlists.ErrUnknown, name)
		}
		chosen = append(chosen, *origin)
	}
	return chosen, nil
}

// attempt is one download of one list.
type attempt struct {
	store *store.Store
	// origin has no Name until the list has been loaded from it once.
	origin       stored.Origin
	date         time.Time
	acceptShrink bool
	// setsOrigin says that an operator has just given the origin, which replaces any that the list has.
	setsOrigin bool
	// shrink is set once the download has been refused as too short.
	shrink *watchlists.ShrinkError
}

// run returns an error only where the outcome could not be recorded.
func (a *attempt) run(ctx context.Context) (Result, error) {
	began, err := a.store.Time(ctx)
	if err != nil {
		return Result{}, err
	}
	result, failure := a.putInForce(ctx)
	switch {
	case failure == nil:
		// The edition is in force, even if the caller has given up meanwhile.
		return result, a.noteSuccess(context.WithoutCancel(ctx), &result, began.Told)
	case ctx.Err() != nil:
		return Result{}, ctx.Err()
	}
	cause := words.Shorten(record.Masked(failure.Error()), longestFailure)
	a.shrink, _ = errors.AsType[*watchlists.ShrinkError](failure)
	return Result{Name: a.origin.Name, Outcome: Failed, Error: cause}, a.noteFailure(ctx, cause)
}

func (a *attempt) putInForce(ctx context.Context) (Result, error) {
	address, err := download.Parse(a.origin.URL)
	if err != nil {
		return Result{}, err
	}
	before, err := watchlists.TakeSnapshot(ctx, a.store)
	if err != nil {
		return Result{}, err
	}
	reading := intake.Options{Source: a.origin.GivenName, Sheet: a.origin.Sheet}
	reading = reading.Remembering(sources.ReadProfile(&a.origin.Profile), address.FileName())
	editions, notices, err := lists.Editions(ctx, a.origin.URL, lists.EditionOptions{Options: reading, Date: a.date})
	if err != nil {
		return Result{}, err
	}
	d := watchlists.Download{Edition: editions[0], From: address.String(), Before: before}
	if a.acceptShrink {
		d.Accepted = cmp.Or(a.origin.ShrunkTo, len(d.Entries))
	}
	if !a.setsOrigin {
		if err := a.checkStillWanted(ctx, d.Name); err != nil {
			return Result{}, err
		}
	}
	d.NameIsGuess = d.NameIsGuess && !strings.EqualFold(d.Name, a.origin.Name)
	edition, isNew, err := watchlists.PutDownload(ctx, a.store, &d)
	if isNew {
		return Result{Name: edition.Name, Outcome: Replaced, Edition: edition, Notices: notices}, err
	}
	return Result{Name: edition.Name, Outcome: Unchanged, Edition: edition}, err
}

// checkStillWanted refuses a download that is of another list, or whose URL was dropped while it was under way.
func (a *attempt) checkStillWanted(ctx context.Context, name string) error {
	if !strings.EqualFold(name, a.origin.Name) {
		return fmt.Errorf("its URL now leads to a different list, which reads as %s", name)
	}
	all, err := origins.Read(ctx, a.store)
	if err == nil && a.keptIn(&all) == nil {
		return errors.New("its URL was changed or forgotten during the download")
	}
	return err
}

// keptIn returns the attempt's origin as the store now has it, or nil if the list has none or another.
func (a *attempt) keptIn(all *stored.Origins) *stored.Origin {
	if kept := origins.Find(all, a.origin.Name); kept != nil && kept.URL == a.origin.URL {
		return kept
	}
	return nil
}

func (a *attempt) noteSuccess(ctx context.Context, result *Result, began time.Time) error {
	confirmed := stored.Origin{
		Name: result.Name, URL: a.origin.URL, GivenName: a.origin.GivenName, Profile: a.origin.Profile,
		Sheet: a.origin.Sheet, Confirmed: stored.TimeOf(began),
	}
	return origins.Change(ctx, a.store, func(all *stored.Origins) string {
		if !a.setsOrigin && a.keptIn(all) == nil {
			return ""
		}
		all.Lists = slices.DeleteFunc(all.Lists, func(o stored.Origin) bool { return strings.EqualFold(o.Name, result.Name) })
		all.Lists = append(all.Lists, confirmed)
		slices.SortFunc(all.Lists, func(one, other stored.Origin) int { return cmp.Compare(one.Name, other.Name) })
		from := origins.Describe(all, began).Of(result.Name).From
		return fmt.Sprintf("Confirmed watchlist %s as current at %s", result.Edition, from)
	})
}

func (a *attempt) noteFailure(ctx context.Context, cause string) error {
	now, err := a.store.Time(ctx)
	if err != nil {
		return err
	}
	return origins.Change(ctx, a.store, func(all *stored.Origins) string {
		kept := a.keptIn(all)
		if kept == nil {
			return "Did not load a watchlist from a URL: " + cause
		}
		kept.Failures++
		kept.Failed, kept.Failure, kept.Claimed = stored.TimeOf(now.Told), cause, 0
		if a.shrink != nil {
			kept.ShrunkTo = a.shrink.To
		}
		return fmt.Sprintf("Kept the old edition of watchlist %s: %s", kept.Name, cause)
	})
}
