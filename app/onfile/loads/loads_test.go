package loads

import (
	"errors"
	"testing"
	"time"

	"namesake/app/logs/caller"
	"namesake/app/serve/access"
	"namesake/store"
	"namesake/store/memory"
	"namesake/store/stored"
	st "namesake/store/storetest"
)

// loadOf stores a load that removes one record of a source.
func loadOf(t *testing.T, s *store.Store, source string) string {
	ctx, person := caller.With(t.Context(), caller.Product), st.Person(1, 1)
	person.Source = source
	id := st.Must(Begin(ctx, s, OfRows, []string{"a.csv"}, false))(t)
	kept := st.Must(Change(ctx, s, id, func(kept *stored.Load) error {
		kept.Parts++
		Count(kept, &stored.Source{Name: source}, Counts{Removed: 1})
		return nil
	}))(t)
	st.OK(t, SaveParts(ctx, s, id, kept, [][]*Write{{{Ref: person.Ref(), Before: store.Held{Record: &person}}}}))
	return id
}

func idsOf(all []Load) []string { return stored.Each(all, func(l Load) string { return l.ID }) }

func TestABankSeesOnlyItsOwnLoadsNewestFirst(t *testing.T) {
	s := memory.Store()
	first, rivals, second := loadOf(t, s, "A"), loadOf(t, s, "B"), loadOf(t, s, "A")
	st.Equal(t, "all", idsOf(st.Must(List(t.Context(), s, Query{}))(t)), []string{second, rivals, first})
	st.Equal(t, "a page", idsOf(st.Must(List(t.Context(), s, Query{Before: second, Limit: 1}))(t)), []string{rivals})

	loader := access.With(t.Context(), &access.Grant{Role: access.Loader, Caller: caller.Caller{User: "lou", Bank: "A"}})
	st.Equal(t, "a loader's", idsOf(st.Must(List(loader, s, Query{}))(t)), []string{second, first})
	_, _, err := Read(loader, s, rivals)
	st.Equal(t, "a rival's is unknown", errors.Is(err, ErrUnknown), true)
}

func TestALoadsPartsGoAfterTheDaysForAnUndoAndItsLineAfterThePeriod(t *testing.T) {
	s := memory.Store()
	id := loadOf(t, s, "A")
	after := func(days int, period time.Time) []int {
		st.OK(t, Forget(t.Context(), s, time.Now().AddDate(0, 0, days), period))
		part := st.Must(ReadPart(t.Context(), s, id, 0))(t)
		return []int{len(part.Writes), len(st.Must(List(t.Context(), s, Query{}))(t))}
	}
	st.Equal(t, "on the last day", after(UndoDays, time.Time{}), []int{1, 1})
	st.Equal(t, "later", after(UndoDays+2, time.Time{}), []int{0, 1})
	st.Equal(t, "past the period", after(2000, time.Now().Add(time.Hour)), []int{0, 0})
}
