"""The working of SMO's prediction: each machine's output, and the votes."""

import numpy as np

from core.algorithms.classifiers.functions import sums
from core.algorithms.classifiers.functions.scaling_working import coding_working
from core.algorithms.classifiers.functions.smo.machine_working import machine_working
from core.algorithms.classifiers.functions.smo.model import SmoModel, output_table
from core.documents.blocks import Document, Heading, Paragraph, Table, below
from core.documents.maths import Rich, figure
from core.explain.hooks import Query, prediction_working
from core.support.errors import shortened


@prediction_working.register
def _prediction(model: SmoModel, query: Query) -> Document:
    case, answer, _ = query
    labels = [shortened(label, 32) for label in case.class_attribute.labels]
    table = model.coding.apply(case)
    best = int(answer.argmax())
    votes = np.zeros(len(labels))
    document = coding_working(model.coding, case, model.tag)
    rows: list[list[Rich]] = []
    worked = 0
    # The machines of the predicted class come first.
    for pair in sorted(model.pairs, key=lambda each: best not in (each.first, each.second)):
        if pair.machine is None:
            continue
        outputs = pair.machine.outputs(table)
        first = labels[pair.first]
        second = labels[pair.second]
        votes[[pair.first, pair.second]] += (shares := pair.shares(outputs)[0])
        verdict = figure(shares[1]) if model.is_calibrated else second if shares[1] else first
        rows.append([first, second, figure(outputs[0]), verdict])
        if (worked := worked + 1) <= sums.MOST_WORKED:
            document.append(Heading(f"The machine for {first} against {second}", 3))
            document += machine_working(pair.machine, model.coding.names, table)
            if pair.calibration and worked == 1:
                row = output_table(outputs, np.array([np.nan]), pair.calibration.header.class_attribute.labels)
                document.append(Heading("Its calibrator, which is given the output as pred", 3))
                document += below(prediction_working(pair.calibration, Query(row, shares)))
    last = "Probability of the second" if model.is_calibrated else "Vote"
    document += [
        Heading("The votes", 3),
        Table(["First class", "Second class", "Output", last], rows[: sums.MOST_LINES]),
    ]
    document += sums.omitted(len(rows), "machines")
    if not model.is_calibrated:
        rule = Paragraph("An output above 0 is a vote for the second class. A tie in votes goes to the earlier class.")
        return [*document, rule, sums.share_equation(labels[best], "votes", votes, best, answer)]
    coupling = " The classes then get the probabilities that best agree with those of all the pairs."
    return [
        *document,
        Paragraph("The calibrator turns an output into a probability." + (coupling if len(labels) > 2 else "")),
    ]
