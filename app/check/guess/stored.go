package guess

import "namesake/store/stored"

func (t *Try) stored() *stored.Try {
	return &stored.Try{
		User: t.User, At: stored.TimeOf(t.At),
		Values:  stored.Each(t.Values, func(v Value) stored.TriedValue { return stored.TriedValue(v) }),
		Targets: stored.Each(t.Targets, func(t Target) stored.Target { return stored.Target{ID: t.ID, Aim: int(t.Aim)} }),
	}
}

func readTry(kept *stored.Try) *Try {
	return &Try{
		User: kept.User, At: kept.At.Read(),
		Values:  stored.Each(kept.Values, func(v stored.TriedValue) Value { return Value(v) }),
		Targets: stored.Each(kept.Targets, func(t stored.Target) Target { return Target{ID: t.ID, Aim: Aim(t.Aim)} }),
	}
}

func (h *Hold) stored() *stored.Hold {
	return &stored.Hold{
		User: h.User, At: stored.TimeOf(h.At), Targets: h.Targets, Varied: h.Varied, Limit: h.Limit, Case: h.Case,
	}
}

func readHold(kept *stored.Hold) *Hold {
	return &Hold{
		User: kept.User, At: kept.At.Read(), Targets: kept.Targets, Varied: kept.Varied, Limit: kept.Limit, Case: kept.Case,
	}
}
