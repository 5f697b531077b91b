package train

import (
	"context"
	"errors"
	"io/fs"

	"namesake/app/train/tune"
	"namesake/matching/rules"
	"namesake/ui/session"
)

// saving takes a rule set to a file, and from a file to the store. Only a set that is in a file can be put to use.
type saving struct {
	session *session.Session
	changed func()

	set        *rules.Set
	comparison *tune.Comparison
	// filed is the file that holds the set, and taken one that the next Save may replace.
	filed, taken string
	confirming   bool
	// used is called after the set was put to use, or proposed.
	used func()
	// done or err says what became of the last step, and failed says which that was.
	done, failed string
	err          error

	comparing, job session.Job
}

func (s *saving) compare() {
	set := s.set
	s.comparison = nil
	session.Do(s.session, &s.comparing, forEach([]*rules.Set{set}, (*tune.Population).Compare),
		func(all map[rules.Method]tune.Comparison, err error) {
			if err != nil {
				s.report("", "The errors were not counted", err)
				return
			}
			s.comparison = new(all[set.Method])
			s.changed()
		})
}

func (s *saving) report(done, failed string, err error) {
	s.done, s.failed, s.err, s.confirming = done, failed, err, false
	s.changed()
}

func (s *saving) save(path string) {
	set, replace := s.set, path == s.taken
	session.Do(s.session, &s.job, func(ctx context.Context) (*rules.Set, error) {
		population, err := tune.Demo()
		if err != nil {
			return nil, err
		}
		return population.Save(ctx, set, path, replace)
	}, func(named *rules.Set, err error) {
		switch {
		case errors.Is(err, fs.ErrExist):
			s.taken = path
			err = errors.New("that file exists. Save again to replace it")
		case err == nil:
			s.set, s.filed = named, path
		}
		s.report("Saved. No store has changed.", "Not saved", err)
	})
}

// open reads a rule file, and hands a copy of it to the sliders.
func (s *saving) open(path string, take func(*rules.Set)) {
	session.Do(s.session, &s.job, func(context.Context) (*rules.Set, error) {
		return tune.Open(path)
	}, func(set *rules.Set, err error) {
		if err == nil {
			s.set, s.filed = set, path
			take(set.Clone())
			s.compare()
		}
		s.report("Opened. The sliders now show it.", "Not opened", err)
	})
}

// use asks once, and then puts the set to use on the window's store.
func (s *saving) use() {
	if !s.confirming {
		s.confirming = s.filed != ""
		s.changed()
		return
	}
	set := s.set
	session.Run(s.session, &s.job, func(ctx context.Context, desk screenDesk) (struct{}, error) {
		return struct{}{}, desk.UseRules(ctx, set.TOML())
	}, func(_ struct{}, err error) {
		s.used()
		s.report("Every desk on this store now uses the "+set.Name+" rules.", "Not put to use", err)
	})
}
