package protect

import (
	"context"
	"errors"

	"namesake/app/rights/protection"
)

func (c *change) block(context.Context) (*protection.Kept, error) { return nil, errors.ErrUnsupported }
func (c *change) rescind(context.Context) (*protection.Kept, error) {
	return nil, errors.ErrUnsupported
}
