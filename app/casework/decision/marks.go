package decision

import (
	"context"
	"slices"
	"time"

	"namesake/app/logs/caller"
	"namesake/matching/answer"
	"namesake/matching/record"
	"namesake/store"
)

// MarksOn returns the standing decisions that mark a record as disputed. Package dispute makes and ends them.
func MarksOn(ctx context.Context, s *store.Store, ref record.Ref) (marks []Decision, _ error) {
	dockets, err := docketsFor(ctx, s, &Matter{Record: ref})
	if err != nil {
		return nil, err
	}
	for _, d := range dockets {
		for _, f := range d.Decisions {
			if f.Ruling != answer.RuledDisputed || f.State != Standing {
				continue
			}
			now, err := f.current(ctx, s)
			if err != nil {
				return nil, err
			}
			if now.Record == ref || slices.Contains(now.twins, ref) {
				marks = append(marks, now.Decision)
			}
		}
	}
	return marks, nil
}

// SetMark has a dispute's mark stand with a statement, which may be empty, or not stand. It is safe to repeat.
func SetMark(ctx context.Context, s *store.Store, id string, stands bool, statement string) (mark Decision, _ error) {
	who, err := caller.From(ctx)
	if err != nil {
		return mark, err
	}
	err = UntilNoConflict(func() error {
		d, err := readDocket(ctx, s, docketOf(id))
		if err != nil {
			return err
		}
		i := slices.IndexFunc(d.Decisions, func(f filed) bool { return f.ID == id })
		if i < 0 {
			return ErrUnknown
		}
		f := &d.Decisions[i]
		isChanged := stands != (f.State == Standing) || stands && statement != f.Statement
		if stands {
			f.State, f.Statement, f.EndedBy, f.EndedAt = Standing, statement, "", time.Time{}
		} else if isChanged {
			f.State, f.Statement, f.EndedBy, f.EndedAt = Undone, "", who.User, time.Now()
		}
		mark, err = f.named(ctx, s)
		if err != nil || !isChanged {
			return err
		}
		return d.save(ctx, s, who, &mark)
	})
	return mark, err
}
