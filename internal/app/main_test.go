package app

import (
	"testing"

	"github.com/nqueens-batch/queens/internal/testenv"
)

func TestMain(m *testing.M) { testenv.Main(m) }
