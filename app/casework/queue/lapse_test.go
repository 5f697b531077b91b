package queue_test

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"namesake/app/casework/decision"
	"namesake/app/casework/queue"
	"namesake/app/logs/caller"
	"namesake/matching/answer"
	"namesake/matching/record"
	"namesake/store"
	"namesake/store/memory"
	st "namesake/store/storetest"
)

// counting counts the dockets that are read.
type counting struct {
	store.Backend
	dockets atomic.Int64
}

func (c *counting) count(name string) {
	if strings.HasPrefix(name, "docket/") {
		c.dockets.Add(1)
	}
}

func (c *counting) Value(ctx context.Context, name string) (store.Value, error) {
	c.count(name)
	return c.Backend.Value(ctx, name)
}

func (c *counting) Values(ctx context.Context, prefix string) iter.Seq2[store.Value, error] {
	return func(yield func(store.Value, error) bool) {
		for value, err := range c.Backend.Values(ctx, prefix) {
			c.count(value.Name)
			if !yield(value, err) {
				return
			}
		}
	}
}

// decided is a store in which each even record is ruled to differ from the next.
type decided struct {
	testing.TB
	ctx     context.Context
	store   *store.Store
	backend *counting
}

func born(id, year int) record.Record {
	identity := record.Identity{BirthDate: fmt.Sprint(year, "-01-02")}
	return record.Record{Source: "A-BANK-WITH-A-LONG-NAME", ID: fmt.Sprint(id), Identity: identity}
}

func newDecided(t testing.TB, backend store.Backend, decisions int) *decided {
	d := &decided{TB: t, ctx: caller.With(t.Context(), caller.Product), backend: &counting{Backend: backend}}
	d.store = st.Open(t, d.backend)
	records := make([]record.Record, 2*decisions)
	for i := range records {
		records[i] = born(i, 1980)
	}
	st.Put(t, d.store, records...)
	d.requeue()
	for i := range decisions {
		d.decide(records[2*i], records[2*i+1])
	}
	return d
}

func (d *decided) decide(subject record.Record, others ...record.Record) {
	request := decision.Request{Matter: decision.Matter{Record: subject.Ref()}, Ruling: answer.RuledDifferent}
	for _, other := range others {
		request.Records = append(request.Records, other.Ref())
	}
	st.Must(queue.Decide(d.ctx, d.store, request, nil))(d)
}

// requeue does what a new process would, and returns how many dockets it read.
func (d *decided) requeue() int64 {
	d.backend.dockets.Store(0)
	st.Equal(d, "done", st.Must(new(queue.Queue).RequeueLapsed(d.ctx, d.store, time.Hour))(d), true)
	return d.backend.dockets.Load()
}

func (d *decided) cases() int {
	return st.Must(new(queue.Queue).List(d.ctx, d.store, queue.Query{}))(d).Total
}

func TestOnlyTheDecisionsOnChangedRecordsAreRead(t *testing.T) {
	d := newDecided(t, memory.New(), 200)
	st.Equal(t, "dockets read when nothing has changed", d.requeue(), 0)
	st.Put(t, d.store, born(7, 1990), born(9999, 1990))
	st.Equal(t, "dockets read after a load", d.requeue(), 1)
	st.Equal(t, "cases", d.cases(), 1)
	st.Equal(t, "dockets read the next time", d.requeue(), 0)
}

func TestAFullPassGoesInStepsAndIndexesOlderDecisions(t *testing.T) {
	for name, forget := range map[string]func(*decided){
		"a store of the first release": func(d *decided) {
			for _, space := range []string{"decided-record/", "lapse/"} {
				for _, value := range st.Collect(d, d.store.Values(d.ctx, space)) {
					st.Must(d.store.Swap(d.ctx, value.Name, value.Version, nil))(d)
				}
			}
		},
		"a feed that has moved on": func(d *decided) {
			now := st.Must(d.store.Now(d.ctx))(d)
			st.OK(d, d.store.Trim(d.ctx, store.Records.Changes(), store.Span{Through: now}))
		},
	} {
		t.Run(name, func(t *testing.T) {
			d := newDecided(t, memory.New(), 100)
			st.Put(t, d.store, born(1, 1990), born(51, 1990), born(199, 1990))
			forget(d)
			stopped, cancel := context.WithCancel(d.ctx)
			cancel()
			_, err := new(queue.Queue).RequeueLapsed(stopped, d.store, time.Hour)
			st.Equal(t, "a caller who gave up", errors.Is(err, context.Canceled), true)
			calls := 1
			for !st.Must(new(queue.Queue).RequeueLapsed(d.ctx, d.store, 0))(t) {
				calls++
			}
			st.Equal(t, "cases, and whether they took steps", []any{d.cases(), calls > 10}, []any{3, true})
			st.Put(t, d.store, born(3, 1990))
			st.Equal(t, "dockets read, and cases", []any{d.requeue(), d.cases()}, []any{1, 4})
		})
	}
}

func TestADecisionOnHundredsOfRecordsLapses(t *testing.T) {
	d := newDecided(t, memory.New(), 0)
	var records []record.Record
	for i := range 400 {
		records = append(records, born(i, 1980))
	}
	st.Put(t, d.store, records...)
	d.decide(records[0], records[1:]...)
	st.Put(t, d.store, born(300, 1990))
	d.requeue()
	st.Equal(t, "cases", d.cases(), 1)
}

func BenchmarkTheQueueAfterALoadWithAHundredThousandDecisions(b *testing.B) {
	d := newDecided(b, memory.New(), 100_000)
	load := make([]record.Record, 1000)
	for phone := 2085550000; b.Loop(); phone++ {
		for i := range load {
			load[i] = born(i, 1980)
			load[i].Phones = []string{fmt.Sprint(phone)}
		}
		st.Put(b, d.store, load...)
		d.requeue()
	}
}
