package memory_test

import (
	"testing"

	"namesake/store"
	"namesake/store/memory"
	"namesake/store/storetest"
)

func TestConformance(t *testing.T) {
	storetest.Run(t, func(*testing.T) store.Backend { return memory.New() })
}
