package service

import "time"

// PretendLastSweepWas moves the last sweep into the past.
func (s *Service) PretendLastSweepWas(ago time.Duration) { s.grace.swept = time.Now().Add(-ago) }
