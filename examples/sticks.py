# A perfect player:  laststick grade 21 -- python3 examples/sticks.py
left: int = int(input())
# Whoever faces 1, 5, 9 and so on loses. From there, any move will do.
take: int = (left - 1) % 4
print(take or 1)
