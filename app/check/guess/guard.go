package guess

import (
	"context"
	"slices"
	"sync"
	"time"

	"namesake/app/logs/caller"
	"namesake/matching/keys"
	"namesake/store"
	"namesake/store/parallel"
)

// Guard judges the tries made through one desk. The zero Guard is ready, and is safe for concurrent use.
type Guard struct {
	mu sync.Mutex
	// pending holds the tries that are not yet in the store, so that checks made at once count each other.
	pending map[keys.Key][]*Try
}

// Judgment is what a Guard makes of some checks.
type Judgment struct {
	// Holds has, for each check, the hold that stops it, or nil.
	Holds []*Hold
	// Notes must be committed before any of the checks is answered.
	Notes []store.Note
	// Release must be called once they are, or have failed to be.
	Release func()
}

// Judge rules on a caller's tries, in order. Any may be nil.
func (g *Guard) Judge(ctx context.Context, s *store.Store, who caller.Caller, tries []*Try) (*Judgment, error) {
	now := time.Now()
	for _, try := range tries {
		if try != nil {
			try.User, try.At = who.User, now
		}
	}
	// A try leaves the pending ones only once it is stored, so by looking here first none is missed.
	ahead := g.register(who.Bank, tries)
	judgment := &Judgment{Holds: make([]*Hold, len(tries)), Release: func() { g.release(who.Bank, tries) }}
	histories := make([]history, len(tries))
	err := parallel.Each(ctx, len(tries), func(ctx context.Context, i int) (err error) {
		if tries[i] != nil {
			histories[i], err = readHistory(ctx, s, who.Bank, tries[i])
		}
		return err
	})
	if err != nil {
		judgment.Release()
		return nil, err
	}
	var made []*Hold
	for i, try := range tries {
		if try == nil {
			continue
		}
		holds := slices.Concat(histories[i].holds, made)
		if place := slices.IndexFunc(holds, func(hold *Hold) bool { return hold.stops(try) }); place >= 0 {
			judgment.Holds[i] = holds[place]
			continue
		}
		hold := holdFor(try, &histories[i], ahead[i])
		if hold == nil {
			judgment.Notes = append(judgment.Notes, try.note(who.Bank))
			continue
		}
		// Checks that go past a limit at once then name one case. Records come last among the targets.
		day, target := now.UTC().Format(time.DateOnly), hold.Targets[len(hold.Targets)-1]
		hold.Case = s.IDOf("guessing", who.Bank, who.User, day, target, histories[i].cleared).String()
		judgment.Holds[i] = hold
		made = append(made, hold)
		judgment.Notes = append(judgment.Notes, hold.note(who.Bank))
	}
	return judgment, nil
}

// holdFor returns a new hold if a try goes past a limit, after those in the store and those ahead of it.
func holdFor(try *Try, stored *history, ahead [][]*Try) *Hold {
	var hold *Hold
	for place, target := range try.Targets {
		over, isOver := excessAgainst(target, try, slices.Concat(stored.tries, ahead[place]))
		if stored.tooLong && !isOver {
			over, isOver = excess{"form", HouseholdLimit}, true
		}
		if !isOver {
			continue
		}
		if hold == nil {
			hold = &Hold{User: try.User, At: try.At}
		}
		hold.Targets = append(hold.Targets, target.ID)
		if over.limit > hold.Limit {
			hold.Varied, hold.Limit = over.varied, over.limit
		}
	}
	return hold
}

// register adds tries to the pending ones, and returns for each target of each the tries that are ahead of it.
func (g *Guard) register(bank string, tries []*Try) [][][]*Try {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.pending == nil {
		g.pending = map[keys.Key][]*Try{}
	}
	ahead := make([][][]*Try, len(tries))
	for i, try := range tries {
		if try == nil {
			continue
		}
		for _, key := range try.keys(bank) {
			ahead[i] = append(ahead[i], g.pending[key])
			if !slices.ContainsFunc(g.pending[key], try.repeats) {
				g.pending[key] = append(g.pending[key], try)
			}
		}
	}
	return ahead
}

func (g *Guard) release(bank string, tries []*Try) {
	done, under := map[*Try]bool{}, map[keys.Key]bool{}
	for _, try := range tries {
		if try == nil {
			continue
		}
		done[try] = true
		for _, key := range try.keys(bank) {
			under[key] = true
		}
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	for key := range under {
		// A copy, since other checks may still be reading the old list.
		g.pending[key] = where(g.pending[key], func(try *Try) bool { return !done[try] })
		if len(g.pending[key]) == 0 {
			delete(g.pending, key)
		}
	}
}
