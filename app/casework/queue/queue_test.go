package queue_test

import (
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"namesake/app/casework/queue"
	"namesake/app/logs/caller"
	"namesake/matching/answer"
	"namesake/store"
	"namesake/store/memory"
	st "namesake/store/storetest"
)

// filled returns a store with cases from the last ten years.
func filled(t testing.TB, count int) *store.Store {
	s, r := memory.Store(), rand.New(rand.NewPCG(1, 2))
	var write store.Write
	for i := range count {
		c := queue.Case{
			ID: store.NewID().String(), Name: fmt.Sprint("Ann Number", i), Bank: fmt.Sprint("Bank ", i%20), State: queue.Open,
			At:    time.Now().Add(-time.Duration(i+1) * (10 * 365 * 24 * time.Hour / time.Duration(count))),
			Worst: answer.High, Urgency: 1 + r.IntN(9),
			Flags: []string{"fraud_closure", "address_differs"},
		}
		write.Swaps = append(write.Swaps, c.Swap())
	}
	if _, err := s.Commit(t.Context(), write); err != nil {
		t.Fatal(err)
	}
	return s
}

func TestForgottenCasesLeaveEveryDesksQueue(t *testing.T) {
	s, ctx := filled(t, 100), caller.With(t.Context(), caller.Product)
	var there queue.Queue
	st.Equal(t, "cases", st.Must(there.List(ctx, s, queue.Query{}))(t).Total, 100)
	for _, c := range st.Collect(t, queue.All(ctx, s))[:50] {
		st.Must(s.Commit(ctx, store.Write{Swaps: []store.Swap{c.Removal()}}))(t)
	}
	st.Equal(t, "cases left", st.Must(there.List(ctx, s, queue.Query{}))(t).Total, 50)
}

func BenchmarkAHundredThousandCases(b *testing.B) {
	s, ctx := filled(b, 100_000), caller.With(b.Context(), caller.Product)
	list := func(q *queue.Queue, query queue.Query) queue.Page {
		page, err := q.List(ctx, s, query)
		if err != nil {
			b.Fatal(err)
		}
		return page
	}
	var q queue.Queue
	first := list(&q, queue.Query{}).Cases[0]
	for name, work := range map[string]func(){
		"open":   func() { list(new(queue.Queue), queue.Query{}) },
		"scroll": func() { list(&q, queue.Query{Offset: 90_000, Limit: 300}) },
		"filter": func() { list(&q, queue.Query{Name: "number77", Bank: "Bank 7"}) },
		"change": func() {
			if _, err := s.Swap(ctx, first.Swap().Name, store.AnyVersion, first.Swap().Body); err != nil {
				b.Fatal(err)
			}
			list(&q, queue.Query{})
		},
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				work()
			}
		})
	}
}
