package store_test

import (
	"context"
	"errors"
	"testing"
	"time"

	"namesake/store"
	"namesake/store/memory"
	"namesake/store/stored"
	st "namesake/store/storetest"
)

const cachedName = "test/value"

func setCached(t *testing.T, s *store.Store, text string) {
	t.Helper()
	st.Must(s.Swap(t.Context(), cachedName, store.AnyVersion, stored.Encode(text)))(t)
}

func TestACacheReadsEachVersionOnce(t *testing.T) {
	s := st.Open(t, memory.New())
	reads := 0
	cache := store.NewValueCache(cachedName, 0,
		func(ctx context.Context, s *store.Store, _ string) (string, store.Version, error) {
			reads++
			return store.Read[string](ctx, s, cachedName)
		})
	st.Equal(t, "while absent", st.Must(cache.Get(t.Context(), s))(t), "")
	for _, text := range []string{"first", "second"} {
		setCached(t, s, text)
		for range 3 {
			st.Equal(t, "held", st.Must(cache.Get(t.Context(), s))(t), text)
		}
	}
	st.Equal(t, "reads", reads, 2)
	st.Must(s.Swap(t.Context(), cachedName, store.AnyVersion, nil))(t)
	st.Equal(t, "once removed", st.Must(cache.Get(t.Context(), s))(t), "")
}

func TestACacheLagsUntilItIsToldToForget(t *testing.T) {
	s := st.Open(t, memory.New())
	cache := store.NewStoredCache[string](cachedName, time.Hour)
	for _, text := range []string{"first", "second"} {
		setCached(t, s, text)
		st.Equal(t, "within its age", st.Must(cache.Get(t.Context(), s))(t), "first")
	}
	cache.Forget()
	st.Equal(t, "after forgetting", st.Must(cache.Get(t.Context(), s))(t), "second")
}

func TestACacheKeepsNoFailure(t *testing.T) {
	s := st.Open(t, memory.New())
	cache := store.NewStoredCache[string](cachedName, time.Hour)
	st.Must(s.Swap(t.Context(), cachedName, store.AnyVersion, []byte{0xff}))(t)
	_, err := cache.Get(t.Context(), s)
	st.Equal(t, "an unreadable value is damage", errors.Is(err, store.ErrDamaged), true)
	setCached(t, s, "mended")
	st.Equal(t, "the next try", st.Must(cache.Get(t.Context(), s))(t), "mended")
}
