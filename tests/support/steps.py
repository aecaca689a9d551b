"""Running a refining computation to its end."""


def last(steps):
    return [step for step in steps if step][-1]
