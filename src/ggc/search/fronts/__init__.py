"""Multi-objective searches over points: MOCA, MOCK, VIENNA and MOGA."""
