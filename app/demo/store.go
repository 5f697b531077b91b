package demo

import (
	"context"
	"errors"

	"namesake/app"
)

// Open opens the demo store, making it on first use.
func Open(context.Context) (app.Desk, error) {
	return nil, errors.New("the demo store is not built yet")
}
